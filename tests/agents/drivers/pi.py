from ..dialects import Call
from ..driver import NODE, Driver
from ..installing import Package


class Pi(Driver):
    name, program = "pi", "pi"
    packages = (NODE, Package("npm", "@earendil-works/pi-coding-agent", "1.10.0"))

    def environment(self):
        return {"PI_OFFLINE": "1", "PI_SKIP_VERSION_CHECK": "1", "PI_TELEMETRY": "0"}

    def configure(self):
        self.write(".pi/agent/models.json", {"providers": {"loopback": provider(self.model)}})
        self.write(".pi/agent/settings.json", {"defaultProvider": "loopback", "defaultModel": "scripted"})

    def arguments(self, prompt):
        return ["-p", prompt]

    def shell_call(self, command):
        return Call("bash", {"command": command})

    def write_call(self, path, line):
        return Call("write", {"path": path, "content": f"{line}\n"})


def provider(model):
    """A custom provider, in the form that omp and OpenClaw took over from pi."""
    return {
        "api": "openai-completions",
        "baseUrl": f"{model.url}/v1",
        "apiKey": "scripted",
        "models": [{"id": "scripted", "name": "scripted", "contextWindow": 200_000, "maxTokens": 4096}],
    }
