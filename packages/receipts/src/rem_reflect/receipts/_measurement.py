"""An accepted proposal's receipt, and whether the proposal goes back to the queue."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from rem_reflect.proposals import Proposal, check_of

from ._acceptance import edited_skill
from ._enforcement import CheckCounts, Intervention, check_counts, override_note
from ._model import Acceptance, Exposure, Receipt
from ._next_step import next_step
from ._observer import is_measurable
from ._verdict import receipt


class Measured(Struct, frozen=True):
    proposal: Proposal
    receipt: Receipt
    next_step: str
    """What the owner should do about it, or "" for nothing."""
    counts: CheckCounts | None = None
    """None for a proposal with no check."""

    @property
    def needs_review(self) -> bool:
        """Whether to put it back in the queue. A note that the owner has yet to answer is not replaced."""
        already_asked = self.proposal.status == "review" and bool(self.proposal.note)
        return bool(self.next_step) and not already_asked


def can_measure(proposal: Proposal) -> bool:
    """Whether a transcript can show if the proposal helped."""
    return bool(edited_skill(proposal) or check_of(proposal)) or is_measurable(proposal.signature)


def applies_everywhere(proposal: Proposal) -> bool:
    """Whether sessions of every project count towards the proposal's receipt."""
    return proposal.scope == "all" or bool(edited_skill(proposal))


def measure(
    proposal: Proposal,
    acceptance: Acceptance,
    sessions: Sequence[Exposure],
    delivered: int,
    skill_at_fault: str = "",
) -> Measured:
    """The proposal with its receipt and next step.

    `delivered` is the number of sessions that hooks gave it to. It is ignored for a skill edit, which a
    session gets by loading the skill. `skill_at_fault` was loaded by the sessions that made the mistake.
    """
    is_edit = bool(edited_skill(proposal))
    if is_edit:
        sessions = [replace(s, told_at=s.at) if s.at >= acceptance.first else s for s in sessions]
        delivered = sum(each.told_at is not None for each in sessions)
    result = receipt(sessions, acceptance, delivered, measurable=can_measure(proposal))
    if is_edit and result.verdict == "never-delivered":
        result = replace(result, reason="No session has loaded the skill since the edit.")
    if not (is_measurable(proposal.signature) or check_of(proposal)) and result.verdict != "not-working":
        # Most sessions have some failed call, so a few of them say nothing against a skill edit.
        return Measured(proposal, result, "")
    step = next_step(
        proposal.id,
        [each.with_quote() for each in sessions],
        acceptance,
        result.before,
        could_guard=proposal.signature.can_guard and not proposal.guard,
        skill=skill_at_fault,
        is_skill_edit=is_edit,
    )
    return Measured(proposal, result, step)


def with_counts(
    measured: Measured, acceptance: Acceptance, chances: int, breaks: int, log: Sequence[Intervention]
) -> Measured:
    """The receipt of a lesson that has a check, with the check's counts. Overrides decide its next step first."""
    return replace(
        measured,
        counts=check_counts(chances, breaks, log, acceptance.since),
        next_step=override_note(measured.proposal.id, log, acceptance.latest) or measured.next_step,
    )
