from ..dialects import Call
from ..driver import NODE, Driver
from ..installing import Package
from .pi import provider


class Omp(Driver):
    name, program = "omp", "omp"
    packages = (NODE, Package("npm", "bun", "1.5.0"), Package("npm", "@oh-my-pi/pi-coding-agent", "18.2.3"))

    def configure(self):
        self.write(".omp/agent/models.yml", {"providers": {"loopback": provider(self.model)}})
        settings = {
            "modelRoles": {"default": "loopback/scripted"},
            "startup": {"checkUpdate": False},
            # omp would look for these on their usual local ports.
            "disabledProviders": ["ollama", "llama.cpp", "lm-studio", "vllm"],
        }
        self.write(".omp/agent/config.yml", settings)

    def arguments(self, prompt):
        return ["-p", "--no-title", "--no-lsp", prompt]

    def shell_call(self, command):
        return Call("bash", {"command": command})

    def write_call(self, path, line):
        return Call("write", {"path": path, "content": f"{line}\n"})
