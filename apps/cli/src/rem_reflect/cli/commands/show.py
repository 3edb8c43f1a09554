from msgspec.structs import asdict

from .. import options, terminal
from ..context import Context
from ..steps.deciding import find
from ..steps.replay import replay
from ..views import proposal_text, receipt_text
from ..views.proposal_json import described


def command(proposal_id: options.Id, as_json: options.Json = False) -> None:
    """Show one proposal with all its quotes, and what its trigger would have hit.

    Example: `rem-reflect show L-3f9a1c`
    """
    db = Context().db
    proposal = find(db, proposal_id)
    shown, replayed = described(db, proposal), replay(db, proposal)
    if as_json:
        terminal.print_json(asdict(shown) | {"replay": replayed})
        return
    proposal_text.print_whole(shown)
    if replayed:
        receipt_text.print_replay(replayed)
