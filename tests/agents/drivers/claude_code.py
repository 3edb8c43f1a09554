from ..dialects import Call
from ..driver import NODE, Driver
from ..installing import Package


class ClaudeCode(Driver):
    name, program = "claude-code", "claude"
    packages = (NODE, Package("npm", "@anthropic-ai/claude-code", "2.1.358"))
    edit_permission = ("--allowedTools", "Write")

    def environment(self):
        return {
            "ANTHROPIC_BASE_URL": self.model.url,
            "ANTHROPIC_API_KEY": "scripted",
            "CLAUDE_CODE_TMPDIR": self.machine.env["TMPDIR"],
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "DISABLE_AUTOUPDATER": "1",
            "DISABLE_ERROR_REPORTING": "1",
            "DISABLE_TELEMETRY": "1",
        }

    def configure(self):
        self.write(".claude/settings.json", {"permissions": {"allow": ["Bash(make *)"]}})

    def arguments(self, prompt):
        return ["-p", prompt]

    def shell_call(self, command):
        return Call("Bash", {"command": command})

    def write_call(self, path, line):
        return Call("Write", {"file_path": str(self.project / path), "content": f"{line}\n"})
