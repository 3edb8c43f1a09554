from typing import Annotated

import typer

from .. import options
from ..cloud.follow_up import after_verdict
from ..context import Context
from ..setup.hook_offer import make_live
from ..verdicts import verdict_log
from ..verdicts.verdict_text import print_undone


def command(
    ids: Annotated[
        list[str] | None, typer.Argument(metavar="[ID]...", help="Leave it out for your latest verdict.")
    ] = None,
    dry_run: options.DryRun = False,
    as_json: options.Json = False,
) -> None:
    """Take back a verdict. Run it again to take back the one before.

    Example: `rem-reflect undo L-3f9a1c`
    """
    context = Context()
    ids = ids or []
    outcomes = verdict_log.undo_all(context, ids, dry_run=dry_run)
    print_undone(context, outcomes, as_json, dry_run, as_list=len(ids) > 1)
    if not dry_run:
        changed = [proposal for each in outcomes for proposal in (each.proposal, *each.rivals)]
        make_live(context, changed, as_json=as_json)
        after_verdict(context, None)
