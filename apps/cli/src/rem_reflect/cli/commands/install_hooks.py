from typing import Annotated

import typer

from rem_reflect import wiring

from .. import options, terminal
from ..context import Context
from ..setup.installers import contents, file_changes, launchers, places


def command(
    print_entries: Annotated[bool, typer.Option("--print", help="Required; nothing is written.")] = False,
    agent: options.Agent = None,
) -> None:
    """Print each agent's hook entries, to merge by hand. `setup` installs them for you.

    Example: `rem-reflect install-hooks --print --agent codex`
    """
    if not print_entries:
        raise typer.BadParameter("this command only prints; add --print")
    if agent and agent not in wiring.AGENTS:
        raise typer.BadParameter(f"{agent} has no hooks to install", param_hint="--agent")
    context = Context()
    hook = launchers.hook(context, direct=not launchers.is_current(context, launchers.HOOK))
    for name in [agent] if agent else wiring.AGENTS:
        folder = places.folders(name, context.home)[0]
        targets = [target for target in places.files_in(name, folder, context.home) if target.is_hook]
        for target in targets:
            # One file of one agent is printed bare, so that it can be piped.
            if not agent or len(targets) > 1:
                verb = "merge into" if target.is_shared else "save as"
                terminal.say((f"# {name}: {verb} {file_changes.display_path(context, target.path)}", "bold"))
            terminal.say(contents.text(contents.with_ours(target, None, hook)).rstrip())
