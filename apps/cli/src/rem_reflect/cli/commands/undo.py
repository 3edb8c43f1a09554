from typing import Annotated

import typer

from .. import options, terminal
from ..context import Context
from ..steps import deciding
from ..views.proposal_json import described


def command(
    proposal_id: Annotated[
        str | None, typer.Argument(metavar="[ID]", help="Leave it out for your latest verdict.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Take back a verdict. Run it again to take back the one before.

    Example: `rem-reflect undo L-3f9a1c`
    """
    context = Context()
    proposal = deciding.undo(context, proposal_id)
    if as_json:
        terminal.print_json(described(context.db, proposal))
    else:
        terminal.say((proposal.id, "bold cyan"), f": undone; it is {proposal.status} again.")
