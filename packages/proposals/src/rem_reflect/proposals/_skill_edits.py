"""Bringing a skill edit into the queue."""

from collections.abc import Sequence
from hashlib import sha256

from msgspec.structs import replace
from returns.result import Failure, Result, Success

from rem_reflect import reminders
from rem_reflect.lessons import Signature

from ._detail_access import detail_of, with_detail
from ._details import SkillDetail
from ._model import IN_FORCE, Proposal, Refusal


def skill_edit_proposal(
    detail: SkillDetail,
    *,
    proposal_id: str,
    source: str,
    project: str,
    trigger: str,
    summary: str,
    now: float,
) -> Proposal:
    """A pending proposal for the edit. The caller has redacted every text."""
    advice, note = summary, ""
    if isinstance(detail.edit, reminders.Reminder) and detail.edit.line != summary:
        advice, note = detail.edit.line, summary
    proposal = Proposal(
        id=proposal_id,
        kind="skill-edit",
        source=source,
        project=project,
        trigger=trigger,
        advice=" ".join(advice.split()) or f"Change the skill {detail.skill}.",
        signature=skill_edit_signature(detail),
        note=note,
        created_at=now,
    )
    return with_detail(proposal, detail)


def skill_edit_signature(detail: SkillDetail) -> Signature:
    """Equal for two edits that put the same text into the same skill, whatever their white space."""
    match detail.edit:
        case reminders.Reminder(line=line):
            text = line
        case reminders.Patch(ops=ops):
            text = "\0".join(f"{op.op}\0{op.target}\0{op.text}" for op in ops)
        case None:
            text = detail.skill_md or ""
    digest = sha256("".join(text.split()).encode()).hexdigest()
    return Signature(f"skill {detail.skill} {digest}")


def admit_skill_edit(proposal: Proposal, known: Sequence[Proposal]) -> Result[Proposal, Refusal]:
    """The proposal to save, given every proposal in the store.

    A repeat of a waiting edit gives that earlier one, set against today's file. A repeat of an edit that
    was accepted or rejected is refused.
    """
    earlier = next((each for each in known if each.signature.key == proposal.signature.key), None)
    if earlier is None:
        if any(each.id == proposal.id for each in known):
            return Failure(Refusal(f"Another proposal has the id {proposal.id}."))
        return Success(proposal)
    if earlier.status in IN_FORCE:
        return Failure(Refusal(f"The same edit was accepted as {earlier.id}."))
    if earlier.status == "rejected":
        return Failure(Refusal(f"The same edit was rejected as {earlier.id}."))
    today = detail_of(proposal, SkillDetail)
    restaged = replace(detail_of(earlier, SkillDetail), staged=today.staged, diff=today.diff)
    return Success(with_detail(earlier, restaged))
