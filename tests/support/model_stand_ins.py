"""Stand-ins for the agents' CLIs, which answer a one-shot call in each one's own form."""

import json
import sys
from pathlib import Path

PROGRAMS = {"claude-code": "claude", "cursor": "cursor-agent"}


class StandIn:
    def __init__(self, folder):
        self.folder = folder

    @property
    def calls(self):
        """The questions, each with "argv", "stdin", "env", "cwd", "prompt", "files" and "in_cwd"."""
        return self._log("calls")

    @property
    def prompts(self):
        return [call["prompt"] for call in self.calls]

    @property
    def commands(self):
        """Every other start of the program: probes, logins and logouts."""
        return self._log("commands")

    @property
    def hung(self):
        """The process ids of each call that hangs, and of its child."""
        return [pid for pair in self._log("hung") for pid in pair]

    def _log(self, name):
        path = self.folder / name
        return [json.loads(line) for line in path.read_text().splitlines()] if path.exists() else []


def stand_in(machine, agent, replies, logged_in=True):
    """Puts a CLI for `agent` on the machine's PATH, with an empty log.

    A reply is a text, {"text": ...} or {"outage": "limit" | "login" | "error" | "hang"}. One with "when"
    answers every prompt that holds those words. The others are given in turn, and the last repeats.
    """
    programs = machine.folder / "model-programs"
    folder = programs / f"{agent}.state"
    folder.mkdir(parents=True, exist_ok=True)
    for old in folder.iterdir():
        old.unlink()
    replies = [{"text": reply} if isinstance(reply, str) else reply for reply in replies]
    (folder / "replies").write_text(json.dumps(replies))
    if logged_in:
        (folder / "login").touch()
    source = Path(__file__).with_name("model_program.py").read_text("utf-8")
    program = programs / PROGRAMS.get(agent, agent)
    program.write_text(f"#!{sys.executable} -IS\n{source}\nmain({agent!r}, Path({str(folder)!r}))\n", "utf-8")
    program.chmod(0o755)
    if str(programs) not in machine.env["PATH"].split(":"):
        machine.env["PATH"] = f"{programs}:{machine.env['PATH']}"
    if agent == "opencode":
        machine.env["OPENCODE_CONFIG_CONTENT"] = json.dumps({"model": "stand/in"})
    return StandIn(folder)
