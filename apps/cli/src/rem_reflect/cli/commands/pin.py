from rem_reflect.proposals import IN_FORCE, check_of

from .. import options
from ..cloud.follow_up import after_verdict
from ..context import Context
from ..setup.hook_offer import make_live
from ..verdicts import verdict_log
from ..verdicts.confirming import confirm_check
from ..verdicts.verdict_text import print_verdicts, say_if_undeliverable


def command(
    ids: options.Ids, dry_run: options.DryRun = False, yes: options.Yes = False, as_json: options.Json = False
) -> None:
    """Have a lesson told in every session, however many others there are. One that waits is accepted too.

    Example: `rem-reflect pin L-3f9a1c`
    """
    context = Context()
    found = verdict_log.find_all(context.db, ids)
    if not (yes or dry_run or as_json):
        for each in found:
            confirm_check(each)
    seen = {each.id: check_of(each) for each in found}
    outcomes = verdict_log.decide_all(context, list(seen), "pin", dry_run=dry_run, checks_seen=seen)
    print_verdicts(context, outcomes, as_json, dry_run, as_list=len(ids) > 1)
    if dry_run:
        return
    if not as_json:
        say_if_undeliverable(context, outcomes[0].proposal)
    make_live(context, [each.proposal for each in outcomes], yes=yes, as_json=as_json)
    for each in found:
        after_verdict(context, None if each.status in IN_FORCE else "accepted")
