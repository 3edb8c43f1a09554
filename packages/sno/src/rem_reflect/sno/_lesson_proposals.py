"""Turning one of Sno's lessons into a proposal.

We set the status, the project and the counts. Sno cannot reword a lesson that is in force or rejected.
"""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from rem_reflect import lessons
from rem_reflect.lessons import Draft, Evidence, Known, Signature
from rem_reflect.proposals import IN_FORCE, LessonDetail, Proposal, Status, detail_of, map_detail, with_detail

from ._reply_items import CloudLesson, CloudReading

_UNLISTED = "Sno did not list it, so it cannot be accepted."


def as_proposal(
    lesson: CloudLesson, old: Proposal | None, project: str, proven: list[str], skill: str | None, now: float
) -> Proposal:
    """The lesson as a new proposal, or as an update of `old`. `with_status` then sets its status.

    `proven` has the digests of its proven citations. `skill` names the installed skill that it is about.
    """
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
    detail = replace(
        detail_of(base, LessonDetail),
        sno=lesson.fields,
        citations=tuple(proven),
        listed=lesson.listed,
        page=lesson.page_id,
        skill=skill or "",
        reminder=lesson.advice if skill else "",
        at_once=None,
    )
    # A lesson that we drafted keeps its signature, by which drafting recognises it.
    takes_new_signature = lesson.signature.error and base.signature.key == lesson.signature.key
    return replace(
        with_detail(base, detail),
        source="sno",
        scope="all" if lesson.layer == "general" and lesson.listed else "project",
        trigger=lesson.trigger,
        advice=lesson.advice,
        signature=lesson.signature if takes_new_signature else base.signature,
    )


def in_the_same_words(proposal: Proposal, rejected: Sequence[Known]) -> str | None:
    """The id of a rejected lesson whose advice says the same, or None. Only the words are compared."""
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
    """The proposal as accepted, pending or unlisted. One that has any other status is returned unchanged.

    It is accepted only if Sno listed and verified it and we have no doubt. A doubt becomes its note.
    """
    if proposal.status not in ("pending", "unlisted"):
        return proposal
    draft = Draft("model", proposal.signature, proposal.trigger, proposal.advice, evidence, 1.0)
    doubt = ""
    if not proven.issuperset(lesson.quotes.unproven):
        doubt = "Some of Sno's quotes are not in what was sent, and were left out."
    elif page.get("superseded"):
        doubt = "Sno has withdrawn the finding behind it."
    elif similar := lessons.recognise([draft], rejected)[0]:
        doubt = f"You rejected {similar}, which is about the same mistake."
    if lesson.listed and lesson.verified and not doubt:
        why = "Sno listed and verified it, and its quotes check."
        detail = replace(detail_of(proposal, LessonDetail), at_once=why)
        return replace(with_detail(proposal, detail), status="accepted", note="")
    status: Status = "pending" if lesson.listed else "unlisted"
    return replace(proposal, status=status, note=doubt if lesson.listed else _UNLISTED)


def annotated(old: Proposal, lesson: CloudLesson) -> Proposal:
    """`old`, with Sno's remark added if it is in force and Sno says that it did not prevent the mistake."""
    if old.status not in IN_FORCE or lesson.fields.get("did_not_prevent") is not True:
        return old
    detail = detail_of(old, LessonDetail)
    account = lesson.fields.get("criterion_judgment", detail.criterion_judgment)
    return with_detail(old, replace(detail, did_not_prevent=True, criterion_judgment=account))


def after_reading(lesson: Proposal, reading: CloudReading) -> Proposal:
    """The lesson, with Sno's judgment of one session counted. More harm than help sends it back to review.

    A judgment counts only if the session followed the lesson and there was a way to tell the effect:
    the lesson states its own test, or the session was labelled a success or a failure.
    """
    detail = detail_of(lesson, LessonDetail)
    if detail.sno is None:
        has_test = bool(detail.expected_result and detail.success_criteria)
    else:
        has_test = bool(detail.sno.get("expected_result") and detail.sno.get("success_criteria"))
    if reading.followed != "yes" or reading.effect == "neutral" or not (has_test or reading.labelled):
        return lesson
    helped, harmful = detail.helped, detail.harmful
    if reading.effect == "helped":
        helped += 1
    elif reading.effect == "harmful":
        harmful += 1
    # Scripts read both counts, and `with_detail` would leave out a zero.
    lesson = map_detail(lesson, lambda old: old | {"helped": helped, "harmful": harmful, "measured": True})
    if lesson.status == "accepted" and reading.effect == "harmful" and harmful > helped:
        note = f"Sno judged it harmful more often than helpful ({harmful} to {helped})."
        return replace(lesson, status="review", note=note)
    return lesson
