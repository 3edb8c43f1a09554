from typing import Annotated

import typer

from .. import options
from ..context import Context
from ..steps import deciding
from ..steps.telling_sno import after_verdict
from ..views.verdict_text import print_undone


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
    print_undone(context, deciding.undo(context, proposal_id, dry_run=dry_run), as_json, dry_run)
    if not dry_run:
        after_verdict(context, None)
