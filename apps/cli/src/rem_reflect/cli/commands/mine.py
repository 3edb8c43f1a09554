from typing import Annotated

import typer

from .. import options, terminal
from ..context import Context
from ..models import Models
from ..refusal import Refused
from ..steps.mining import mine
from ..steps.running import collect_new, run_lock
from ..views.mine_text import MineResult, print_mined, result_of

Unsent = Annotated[bool, typer.Option("--dry-run", help="Send nothing; write what would be sent to files.")]


def command(since: options.Since = None, dry_run: Unsent = False, as_json: options.Json = False) -> None:
    """Look for patterns in the last 30 days, and propose one change for each.

    Example: `rem-reflect mine --since all`
    """
    context = Context()
    collect_new(context)
    (terminal.print_json if as_json else print_mined)(mined(context, since, dry_run))


def mined(context: Context, since: float | None, dry_run: bool) -> MineResult:
    start, models = context.window_start(since), Models(context, run=context.run_name, dry_run=dry_run)
    with run_lock(context.store) as held:
        if not held:
            raise Refused("A run is in progress. Try again when it has finished.")
        return result_of(context, start, mine(context, start, models), models)
