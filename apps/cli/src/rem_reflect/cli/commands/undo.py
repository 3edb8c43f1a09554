from typing import Annotated

import typer

from .. import options
from ..cloud.follow_up import after_verdict
from ..context import Context
from ..verdicts import verdict_log
from ..verdicts.verdict_text import print_undone


def command(
    proposal_id: Annotated[
        str | None, typer.Argument(metavar="[ID]", help="Leave it out for your latest verdict.")
    ] = None,
    dry_run: options.DryRun = False,
    as_json: options.Json = False,
) -> None:
    """Take back a verdict. Run it again to take back the one before.

    Example: `rem-reflect undo L-3f9a1c`
    """
    context = Context()
    print_undone(context, verdict_log.undo(context, proposal_id, dry_run=dry_run), as_json, dry_run)
    if not dry_run:
        after_verdict(context, None)
