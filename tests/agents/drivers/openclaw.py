from uuid import uuid4

from ..dialects import Call
from ..driver import NODE, Driver
from ..installing import Package
from .pi import provider


class OpenClaw(Driver):
    name, program = "openclaw", "openclaw"
    packages = (NODE, Package("npm", "openclaw", "2026.9.6"))

    def environment(self):
        switches = ("OFFLINE", "NO_AUTO_UPDATE", "DISABLE_BONJOUR", "SKIP_CHANNELS", "SKIP_CRON")
        return {f"OPENCLAW_{switch}": "1" for switch in switches}

    def configure(self):
        agent = {
            "model": {"primary": "loopback/scripted"},
            # A session is in the agent's workspace, wherever the program was started.
            "workspace": str(self.project),
            "skipBootstrap": True,
        }
        settings = {
            "agents": {"defaults": agent},
            "models": {"providers": {"loopback": provider(self.model)}, "catalogRefresh": {"enabled": False}},
            # A list keeps the other bundled plugins from loading, and `setup` has to join it.
            "plugins": {"allow": ["memory-core"], "slots": {"memory": "none"}},
            "browser": {"enabled": False},
            "telemetry": {"enabled": False},
            "update": {"checkOnStart": False},
        }
        self.write(".openclaw/openclaw.json", settings)

    def arguments(self, prompt):
        return ["agent", "--local", "--agent", "main", "--session-id", uuid4().hex, f"--message={prompt}"]

    def shell_call(self, command):
        return Call("exec", {"command": command})

    def write_call(self, path, line):
        return Call("write", {"path": path, "content": f"{line}\n"})
