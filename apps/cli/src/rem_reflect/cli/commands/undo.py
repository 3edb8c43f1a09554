from typing import Annotated

import typer

from .. import options
from ..cloud.follow_up import after_verdict
from ..context import Context
from ..setup.hook_offer import make_live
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
    outcome = verdict_log.undo(context, proposal_id, dry_run=dry_run)
    print_undone(context, outcome, as_json, dry_run)
    if not dry_run:
        make_live(context, [outcome.proposal, *outcome.rivals], as_json=as_json)
        after_verdict(context, None)
