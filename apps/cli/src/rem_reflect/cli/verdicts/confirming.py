"""Asking the owner before a lesson starts to stop agents."""

from rem_reflect.proposals import IN_FORCE, LessonDetail, Proposal, check_of, detail_of

from ..asking import confirm
from ..terminal import can_ask


def confirm_guard(proposal: Proposal) -> None:
    """Returns if the owner agrees to the guard that `proposal` would be."""
    signature = proposal.signature
    detail = detail_of(proposal, LessonDetail)
    is_rewritten = detail.check and detail.drafted_check and detail.check != detail.drafted_check
    if signature.can_guard and not is_rewritten:
        command = " ".join(dict.fromkeys(signature.program + signature.wrong))
        unless = f" without {' or '.join(signature.missing)}" if signature.missing else ""
        also = f", and hold them to this check: {check_of(proposal)}" if check_of(proposal) else ""
        confirm(f"Stop agents from running `{command}`{unless}{also}?")
    elif check := check_of(proposal):
        confirm(f"Stop agents every time that they would break this check: {check}?")


def confirm_check(proposal: Proposal) -> None:
    """Returns if the owner agrees to the check that accepting turns on. A script is only shown it."""
    if (check := check_of(proposal)) and proposal.status not in IN_FORCE and can_ask():
        confirm(f"Accepting {proposal.id} turns on the check: {check}. Go on?")
