from ..dialects import Call
from ..driver import NODE, Driver
from ..installing import Package


class OpenCode(Driver):
    name, program = "opencode", "opencode"
    packages = (NODE, Package("npm", "opencode-ai", "1.19.5"))

    def environment(self):
        switches = ("MODELS_FETCH", "AUTOUPDATE", "SHARE", "LSP_DOWNLOAD", "DEFAULT_PLUGINS")
        # OpenCode installs its plugin types with npm at each start, and waits for that before it loads a plugin.
        return {f"OPENCODE_DISABLE_{switch}": "1" for switch in switches} | {"npm_config_offline": "true"}

    def configure(self):
        provider = {
            "npm": "@ai-sdk/openai-compatible",
            "options": {"baseURL": f"{self.model.url}/v1", "apiKey": "scripted"},
            "models": {"scripted": {"limit": {"context": 200_000, "output": 4096}}},
        }
        settings = {
            "$schema": "https://opencode.ai/config.json",
            "provider": {"loopback": provider},
            "enabled_providers": ["loopback"],
            "model": "loopback/scripted",
            "share": "disabled",
        }
        self.write(".config/opencode/opencode.json", settings)

    def arguments(self, prompt):
        # With no title, it asks the model for one.
        return ["run", "--title", "Scripted", prompt]

    def shell_call(self, command):
        return Call("bash", {"command": command, "description": "Runs it"})

    def write_call(self, path, line):
        return Call("write", {"filePath": str(self.project / path), "content": f"{line}\n"})
