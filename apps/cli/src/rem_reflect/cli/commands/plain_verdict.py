"""What the verdicts that take nothing but ids share."""

from rem_reflect.proposals import Verdict

from ..cloud.follow_up import after_verdict
from ..context import Context
from ..verdicts import verdict_log
from ..verdicts.verdict_text import print_verdicts


def give(verdict: Verdict, ids: list[str], dry_run: bool, as_json: bool, reason: str = "") -> None:
    context = Context()
    outcomes = verdict_log.decide_all(context, ids, verdict, dry_run=dry_run, reason=reason)
    print_verdicts(context, outcomes, as_json, dry_run, as_list=len(ids) > 1)
    if not dry_run:
        for each in outcomes:
            after_verdict(context, each.proposal.status if each.changed and verdict != "unpin" else None)
