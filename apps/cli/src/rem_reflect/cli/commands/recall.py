from typing import Annotated

import typer

from .. import options
from ..context import Context
from ..setup.installers import install_plan, runner

group = typer.Typer()


@group.callback(invoke_without_command=True)
def recall(
    agent: options.Agent = None,
    first_message: Annotated[
        bool, typer.Option("--first-message", help="Answer a prompt, not a session start.")
    ] = False,
    session: Annotated[str | None, typer.Option(help="Else taken from the hook's JSON.")] = None,
    cwd: Annotated[str | None, typer.Option(metavar="DIR", help="Else taken from the hook's JSON.")] = None,
) -> None:
    """Print the accepted lessons for a project, as a hook does. It always exits 0.

    Example: `rem-reflect recall --agent codex --cwd .`
    """
    # Declared for --help alone: `main` hands every other call to the hook's code before Typer loads.


@group.command()
def install(
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show each change in full, and stop.")] = False,
) -> None:
    """Write our hooks into Cursor's hooks.json, and keep every other entry.

    Example: `rem-reflect recall install`
    """
    plan = install_plan.plan(Context(), ["cursor"], hooks_only=True)
    runner.show(plan, in_full=dry_run)
    if not dry_run:
        runner.apply(plan)
    runner.finish(plan)
