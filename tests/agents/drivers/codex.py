import json
import subprocess
import threading

from ..dialects import Call
from ..driver import DEADLINE, NODE, Driver
from ..installing import Package


class Codex(Driver):
    name, program = "codex", "codex"
    packages = (NODE, Package("npm", "@openai/codex", "0.177.3"))

    def environment(self):
        return {"CODEX_API_KEY": "scripted"}

    def standing_arguments(self):
        # Not in config.toml, which a call with --ignore-user-config would leave behind.
        settings = [
            f'openai_base_url="{self.model.url}/v1"',
            f'chatgpt_base_url="{self.model.url}/backend-api/"',
            "check_for_update_on_startup=false",
            "analytics.enabled=false",
            "feedback.enabled=false",
            "features.plugins=false",
            "features.daemon_auto_start=false",
            "features.daemon_updates=false",
        ]
        return [word for setting in settings for word in ("-c", setting)]

    def configure(self):
        self.write(
            ".codex/config.toml", '# The machine is the sandbox.\nsandbox_mode = "danger-full-access"\n'
        )
        own = {"hooks": [{"type": "command", "command": "true"}]}
        self.write(".codex/hooks.json", {"hooks": {"SessionStart": [own]}})

    def arguments(self, prompt):
        return ["exec", prompt]

    def shell_call(self, command):
        """Current models call their tools from JavaScript."""
        return Call("exec", f"text(await tools.exec_command({json.dumps({'cmd': command})}));")

    def write_call(self, path, line):
        patch = f"*** Begin Patch\n*** Add File: {path}\n+{line}\n*** End Patch"
        return Call("exec", f"text(await tools.apply_patch({json.dumps(patch)}));")

    def approve(self):
        """Trust the hooks, with the calls that the /hooks screen makes."""
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with self.started(["app-server"], **pipes) as server:
            _call(server, "initialize", clientInfo={"name": "tests", "version": "1"})
            [listed] = _call(server, "hooks/list", cwds=[str(self.project)])["data"]
            trust = {hook["key"]: {"trusted_hash": hook["currentHash"]} for hook in listed["hooks"]}
            edit = {"keyPath": "hooks.state", "value": trust, "mergeStrategy": "upsert"}
            _call(server, "config/batchWrite", edits=[edit])


def _call(server, method, **params):
    print(json.dumps({"id": method, "method": method, "params": params}), file=server.stdin, flush=True)
    watchdog = threading.Timer(DEADLINE, server.terminate)
    watchdog.start()
    try:
        answer = next((each for each in map(json.loads, server.stdout) if each.get("id") == method), {})
    finally:
        watchdog.cancel()
    assert "result" in answer, (method, answer)
    return answer["result"]
