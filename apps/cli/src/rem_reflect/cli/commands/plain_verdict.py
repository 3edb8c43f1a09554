"""What `reject` and `tbd` share."""

from rem_reflect.proposals import Verdict

from ..cloud.follow_up import after_verdict
from ..context import Context
from ..verdicts import verdict_log
from ..verdicts.verdict_text import print_verdict


def give(verdict: Verdict, proposal_id: str, dry_run: bool, as_json: bool) -> None:
    context = Context()
    outcome = verdict_log.decide(context, proposal_id, verdict, dry_run=dry_run)
    print_verdict(context, outcome, as_json, dry_run)
    if not dry_run:
        after_verdict(context, outcome.proposal.status if outcome.changed else None)
