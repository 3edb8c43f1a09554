import json
import shlex
import sysconfig
from pathlib import Path
from typing import Annotated

import typer

from rem_reflect import recall

from .. import options, terminal

_FILES = {"claude-code": "~/.claude/settings.json", "codex": "~/.codex/hooks.json"}


def command(
    print_entries: Annotated[bool, typer.Option("--print", help="Required; nothing is written.")] = False,
    agent: options.Agent = None,
) -> None:
    """Print the hook entries to merge into each agent's settings.

    Example: `rem-reflect install-hooks --print --agent codex`
    """
    if not print_entries:
        raise typer.BadParameter("this command only prints; add --print")
    program = shlex.quote(str(Path(sysconfig.get_path("scripts"), "rem-reflect-hook")))
    for name in [agent] if agent else _FILES:
        hooks = {
            theirs: [
                {"hooks": [{"type": "command", "command": f"{program} {ours} --agent {name}", "timeout": 10}]}
            ]
            for ours, theirs in recall.contract(name).EVENTS.items()
        }
        if not agent:
            terminal.say((f"# {name}: merge into {_FILES[name]}", "bold"))
        terminal.say(json.dumps({"hooks": hooks}, indent=2))
