from ..dialects import Call
from ..driver import NODE, Driver
from ..installing import Package


class Copilot(Driver):
    name, program = "copilot", "copilot"
    packages = (NODE, Package("npm", "@github/copilot", "1.0.102"))

    def environment(self):
        return {
            "COPILOT_OFFLINE": "true",
            "COPILOT_AUTO_UPDATE": "false",
            "COPILOT_PROVIDER_BASE_URL": f"{self.model.url}/v1",
            "COPILOT_MODEL": "scripted",
            # It unpacks itself on its first start, which would take seconds in every test.
            "COPILOT_PKG_CACHE_HOME": str(self.packages[-1].folder / "unpacked"),
        }

    def configure(self):
        self.write(".copilot/hooks/own.json", {"version": 1, "hooks": {"sessionStart": [{"bash": "true"}]}})

    def arguments(self, prompt):
        return ["-p", prompt, "--allow-all-tools"]

    def shell_call(self, command):
        return Call("bash", {"command": command, "description": "Run it"})

    def write_call(self, path, line):
        # Its tool makes no folders.
        (self.project / path).parent.mkdir(exist_ok=True)
        return Call("create", {"path": str(self.project / path), "file_text": f"{line}\n"})
