from ..dialects import Call
from ..driver import NODE, Driver
from ..installing import Package


class Gemini(Driver):
    name, program = "gemini", "gemini"
    packages = (NODE, Package("npm", "@google/gemini-cli", "0.72.0"))
    edit_permission = ("--approval-mode", "auto_edit")

    def environment(self):
        return {
            "GOOGLE_GEMINI_BASE_URL": self.model.url,
            "GEMINI_API_KEY": "scripted",
            "GEMINI_CLI_NO_RELAUNCH": "1",
        }

    def configure(self):
        settings = {
            "security": {"auth": {"selectedType": "gemini-api-key"}},
            "model": {"name": "gemini-2.5-flash"},
            "privacy": {"usageStatisticsEnabled": False},
            "telemetry": {"enabled": False},
            "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
            "tools": {"useRipgrep": False},
        }
        self.write(".gemini/settings.json", settings)
        self.write(".gemini/trustedFolders.json", {str(self.project): "TRUST_FOLDER"})
        rule = '[[rule]]\ntoolName = "{}"\n{}decision = "allow"\npriority = 100\n'
        rules = rule.format("run_shell_command", 'commandPrefix = "make"\n') + rule.format(
            "activate_skill", ""
        )
        self.write(".gemini/policies/own.toml", rules)

    def arguments(self, prompt):
        return ["-p", prompt]

    def shell_call(self, command):
        return Call("run_shell_command", {"command": command})

    def write_call(self, path, line):
        return Call("write_file", {"file_path": path, "content": f"{line}\n"})
