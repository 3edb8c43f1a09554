from .. import options
from ..context import Context
from ..steps import deciding
from ..steps.telling_sno import after_verdict
from ..views.verdict_text import print_verdict


def command(proposal_id: options.Id, dry_run: options.DryRun = False, as_json: options.Json = False) -> None:
    """Reject a proposal. It is not delivered, and not offered again.

    Example: `rem-reflect reject L-3f9a1c`
    """
    context = Context()
    proposal, changed = deciding.decide(context, proposal_id, "reject", dry_run=dry_run)
    print_verdict(context, proposal, changed, as_json, dry_run)
    if not dry_run:
        after_verdict(context, proposal.status if changed else None)
