from typing import Annotated

import typer

from .. import options


def command(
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
