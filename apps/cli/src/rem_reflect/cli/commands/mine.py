from typing import Annotated

import typer

from .. import options, terminal
from ..context import Context
from ..findings.mine_text import MineResult, print_mined, result_of
from ..findings.miners import mine
from ..history.collect import collect_new, no_run_going
from ..models.gateway import Models

DryRun = Annotated[bool, typer.Option("--dry-run", help="Send nothing; write what would be sent to files.")]


def command(since: options.Since = None, dry_run: DryRun = False, as_json: options.Json = False) -> None:
    """Look for patterns in the last 30 days, and propose one change for each.

    Example: `rem-reflect mine --since all`
    """
    context = Context()
    collect_new(context)
    result = mined(context, since, dry_run)
    if as_json:
        terminal.print_json(result)
    else:
        print_mined(result)


def mined(context: Context, since: float | None, dry_run: bool) -> MineResult:
    start, models = context.window_start(since), Models(context, run=context.run_name, dry_run=dry_run)
    with no_run_going(context.store):
        return result_of(context, start, mine(context, start, models), models)
