"""What one of Sno's lessons becomes in the queue.

The status, the project and the counts are ours. What is in force or rejected keeps its words.
"""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from rem_reflect import lessons
from rem_reflect.lessons import Draft, Evidence, Known, Signature
from rem_reflect.proposals import IN_FORCE, Proposal, Status

from ._reply_items import CloudLesson, CloudReading

_UNLISTED = "Sno did not list it, so it cannot be accepted."
_GAINED_IN_FORCE = ("did_not_prevent", "criterion_judgment")
_SET_BY_A_JUDGMENT = ("listed", "skill", "reminder", "at_once", "page")


def as_proposal(
    lesson: CloudLesson, old: Proposal | None, project: str, proven: list[str], skill: str | None, now: float
) -> Proposal:
    """`skill` is the name of the installed skill that it is about."""
    base = old or Proposal(
        id=lesson.id,
        source="sno",
        project=project,
        trigger=lesson.trigger,
        advice=lesson.advice,
        signature=lesson.signature,
        confidence=0.7,
        created_at=now,
    )
    detail = {name: each for name, each in base.detail.items() if name not in _SET_BY_A_JUDGMENT}
    detail |= {"sno": lesson.fields, "citations": proven, "listed": lesson.listed, "page": lesson.page_id}
    if skill:
        detail |= {"skill": skill, "reminder": lesson.advice}
    # Drafting knows its own lessons again by their signature.
    renewed = lesson.signature.error and base.signature.key == lesson.signature.key
    return replace(
        base,
        source="sno",
        scope="all" if lesson.layer == "general" and lesson.listed else "project",
        trigger=lesson.trigger,
        advice=lesson.advice,
        signature=lesson.signature if renewed else base.signature,
        detail=detail,
    )


def in_the_same_words(proposal: Proposal, rejected: Sequence[Known]) -> str | None:
    """Without signatures and evidence, only the words can match."""
    known = [Known(each.id, Signature(each.advice.casefold()), each.advice, ()) for each in rejected]
    draft = Draft("model", Signature(proposal.advice.casefold()), proposal.trigger, proposal.advice, (), 1.0)
    return lessons.recognise([draft], known)[0]


def with_status(
    proposal: Proposal,
    lesson: CloudLesson,
    evidence: tuple[Evidence, ...],
    rejected: Sequence[Known],
    page: Mapping[str, object],
    proven: set[str],
) -> Proposal:
    if proposal.status not in ("pending", "unlisted"):
        return proposal
    draft = Draft("model", proposal.signature, proposal.trigger, proposal.advice, evidence, 1.0)
    doubt = ""
    if not proven.issuperset(lesson.quotes.unproven):
        doubt = "Some of Sno's quotes are not in what was sent, and were left out."
    elif page.get("superseded"):
        doubt = "Sno has withdrawn the finding behind it."
    elif kin := lessons.recognise([draft], rejected)[0]:
        doubt = f"You rejected {kin}, which is about the same mistake."
    if lesson.listed and lesson.verified and not doubt:
        at_once = {"at_once": "Sno listed and verified it, and its quotes check."}
        return replace(proposal, status="accepted", note="", detail=proposal.detail | at_once)
    status: Status = "pending" if lesson.listed else "unlisted"
    return replace(proposal, status=status, note=doubt if lesson.listed else _UNLISTED)


def annotated(old: Proposal, lesson: CloudLesson) -> Proposal:
    """One that is in force or rejected gains only Sno's remark that it did not prevent the mistake."""
    if old.status not in IN_FORCE or lesson.fields.get("did_not_prevent") is not True:
        return old
    return replace(
        old, detail=old.detail | {n: lesson.fields[n] for n in _GAINED_IN_FORCE if n in lesson.fields}
    )


def after_reading(lesson: Proposal, reading: CloudReading) -> Proposal:
    """With Sno's judgment of one session that followed it counted. More harm than help sends it to review."""
    fields = lesson.detail.get("sno")
    from_sno = fields if isinstance(fields, dict) else lesson.detail
    has_test = all(from_sno.get(name) for name in ("expected_result", "success_criteria"))
    if not (reading.followed == "yes" and reading.effect != "neutral" and (has_test or reading.labelled)):
        return lesson
    tally = {name: _counter(lesson, name) + (name == reading.effect) for name in ("helped", "harmful")}
    lesson = replace(lesson, detail=lesson.detail | tally | {"measured": True})
    if lesson.status == "accepted" and reading.effect == "harmful" and tally["harmful"] > tally["helped"]:
        note = f"Sno judged it harmful more often than helpful ({tally['harmful']} to {tally['helped']})."
        return replace(lesson, status="review", note=note)
    return lesson


def _counter(lesson: Proposal, name: str) -> int:
    value = lesson.detail.get(name)
    return value if isinstance(value, int) else 0
