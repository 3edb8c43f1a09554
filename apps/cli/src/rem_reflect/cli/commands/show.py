from .. import options, terminal
from ..context import Context
from ..steps.deciding import find
from ..views import proposal_text
from ..views.proposal_json import described


def command(proposal_id: options.Id, as_json: options.Json = False) -> None:
    """Show one proposal with all its quotes.

    Example: `rem-reflect show L-3f9a1c`
    """
    db = Context().db
    proposal = described(db, find(db, proposal_id))
    if as_json:
        terminal.print_json(proposal)
    else:
        proposal_text.print_whole(proposal)
