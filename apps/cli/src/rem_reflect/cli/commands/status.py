import typer

from .. import options, terminal
from ..context import Context
from ..status import status_text
from ..status.health import gather


def command(as_json: options.Json = False) -> None:
    """Show the last run, the schedule, the hooks and what waits. Exits 1 when something needs your attention.

    Example: `rem-reflect status`
    """
    status = gather(Context())
    if as_json:
        terminal.print_json(status)
    else:
        status_text.print_status(status)
    raise typer.Exit(1 if status.problems else 0)
