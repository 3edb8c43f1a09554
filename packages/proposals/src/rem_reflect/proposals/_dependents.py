"""What stands for a lesson elsewhere in the queue, and goes when the lesson is retired."""

from collections.abc import Iterable

from ._detail_access import detail_of
from ._details import LessonDetail, OfferDetail
from ._model import IN_FORCE, Proposal, Verdict
from ._offers.model import offer_of


def withdrawn_with(lesson: Proposal, others: Iterable[Proposal]) -> list[tuple[Proposal, Verdict]]:
    """The lesson's copies in files and the checks proposed for it, each with the verdict that withdraws it."""
    withdrawn: list[tuple[Proposal, Verdict]] = []
    for other in others:
        if not depends_on(other, lesson):
            continue
        if other.kind == "lesson" and other.status in IN_FORCE:
            withdrawn.append((other, "retire"))
        elif other.status in ("pending", "tbd") or detail_of(other, OfferDetail).placed:
            withdrawn.append((other, "reject"))
    return withdrawn


def depends_on(other: Proposal, lesson: Proposal) -> bool:
    """Whether `other` is the offer that sent the lesson to a target, or a check proposed for the lesson."""
    if other.kind == "offer":
        return (offer_of(other).agent, offer_of(other).evidence) == ("rem-reflect", lesson.id)
    return detail_of(other, LessonDetail).told_by == lesson.id
