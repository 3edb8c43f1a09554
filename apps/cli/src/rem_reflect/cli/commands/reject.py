from .. import options
from ..context import Context
from ..steps import deciding
from ..views.verdict_text import print_verdict


def command(proposal_id: options.Id, dry_run: options.DryRun = False, as_json: options.Json = False) -> None:
    """Reject a proposal. It is not delivered, and not offered again.

    Example: `rem-reflect reject L-3f9a1c`
    """
    context = Context()
    print_verdict(
        context, *deciding.decide(context, proposal_id, "reject", dry_run=dry_run), as_json, dry_run
    )
