"""Telling which known lesson a learned one repeats, and which model-free drafts it replaces.

One message can give two instructions, so a shared quote counts only together with shared words.
The exception is a rejected or retired lesson: its own quotes alone do not bring it back in other words.
"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, TypeAlias

from rem_reflect import lessons
from rem_reflect.lessons import Draft, Evidence, Signature

from ._detail_access import detail_of
from ._details import LessonDetail
from ._model import DECLINED, IN_FORCE, Proposal
from ._offers.model import fingerprint

if TYPE_CHECKING:
    from rem_reflect.learn import LearnedLesson

Stored: TypeAlias = tuple[Proposal, Sequence[Evidence]]

LEARNED = "learned"
_MODEL_FREE = ("command-fix", "wrong-guess", "blocked-call", "owner-rule", "repeated-instruction")
_MANY_WORDS = 0.4
_MOST_WORDS = 0.6
# The strength of a match. Likeness by words adds up to 1 to the last two.
_IDENTICAL, _NAMED, _ALIKE, _SAME_QUOTES = 8.0, 6.0, 3.0, 1.0


def wording_key(trigger: str, advice: str) -> str:
    return fingerprint(" ".join(f"{trigger} {advice}".casefold().split()))[:12]


def is_replaceable(proposal: Proposal) -> bool:
    """Whether it was drafted without a model and has no verdict."""
    undecided = proposal.status in ("pending", "written") and proposal.decided_at is None
    return undecided and proposal.source in _MODEL_FREE


def is_stock(signature: Signature) -> bool:
    """Whether a draft with this signature has the built-in text of a practice."""
    return signature.key.startswith("practice:")


def repeats(answer: Sequence["LearnedLesson"], known: Mapping[str, Stored]) -> dict[int, str]:
    """By its index in `answer`, the id of the lesson that each repeats. Replaceable drafts are left out.

    A known lesson takes only its best match, so that two lessons of one answer stay two. One that had a
    verdict also takes every lesson that names it, and a rejected one every lesson that is like it.
    """
    pairs = [
        (strength, proposal, index)
        for index, lesson in enumerate(answer)
        for proposal, evidence in known.values()
        if not is_replaceable(proposal) and (strength := _repeating(lesson, proposal, evidence))
    ]
    found: dict[int, str] = {}
    for strength, proposal, index in sorted(pairs, key=lambda pair: -pair[0]):
        takes_many = (
            strength == _IDENTICAL
            or (strength == _NAMED and proposal.status in IN_FORCE)
            or (strength >= _ALIKE and proposal.status in DECLINED)
        )
        if index not in found and (takes_many or proposal.id not in found.values()):
            found[index] = proposal.id
    return found


def replaced_drafts(
    lessons_by_index: Mapping[int, "LearnedLesson"], known: Mapping[str, Stored]
) -> dict[str, int]:
    """By id, each replaceable draft that a lesson is about, with the index of the closest such lesson."""
    found = {}
    for draft, evidence in known.values():
        if not is_replaceable(draft):
            continue
        strengths = {
            index: _NAMED
            if lesson.same_as == draft.id
            else _covering(lesson.advice, lesson.evidence, draft.advice, evidence, draft.signature)
            for index, lesson in lessons_by_index.items()
            if lesson.conflicts_with != draft.id
        }
        if any(strengths.values()):
            found[draft.id] = max(strengths, key=strengths.__getitem__)
    return found


def covering_lesson(draft: Draft, learned: Sequence[Stored]) -> str | None:
    """The id of the learned lesson that a fresh model-free draft is about, if any."""
    strengths = {
        lesson.id: _covering(lesson.advice, evidence, draft.advice, draft.evidence, draft.signature)
        for lesson, evidence in learned
        if lesson.signature.key not in draft.replaces
    }
    return max(strengths, key=strengths.__getitem__) if any(strengths.values()) else None


def _repeating(lesson: "LearnedLesson", proposal: Proposal, evidence: Sequence[Evidence]) -> float:
    """How surely the lesson is the proposal again, or 0 if it is another."""
    wordings = (detail_of(proposal, LessonDetail).learned_as, wording_key(proposal.trigger, proposal.advice))
    is_listed = proposal.status not in ("superseded", "unlisted")
    if wording_key(lesson.trigger, lesson.advice) in wordings and (is_listed or proposal.source == LEARNED):
        return _IDENTICAL
    if not is_listed or lesson.conflicts_with == proposal.id:
        return 0.0
    if lesson.same_as == proposal.id:
        return _NAMED
    shared = lessons.overlap(lesson.advice, lesson.evidence, proposal.advice, evidence)
    is_vague = is_stock(proposal.signature) and proposal.source != LEARNED
    most_lines = 2 * shared.lines >= max(1, min(len(lesson.evidence), len(evidence)))
    alike = most_lines and (shared.words >= _MANY_WORDS or (shared.quotes > 1 and shared.words > 0))
    if proposal.status not in DECLINED:
        return _ALIKE + shared.words if (shared.same_instruction or alike) and not is_vague else 0.0
    if (
        shared.same_instruction
        or alike
        or (shared.words >= _MOST_WORDS and not shared.opposite and not is_vague)
    ):
        return _ALIKE + shared.words
    only_its_quotes = 2 * shared.quoted > len(lesson.evidence)
    if only_its_quotes and (not is_vague or shared.quotes > 1):
        return _SAME_QUOTES + shared.words
    return 0.0


def _covering(
    advice: str, evidence: Sequence[Evidence], drafted: str, seen: Sequence[Evidence], signature: Signature
) -> float:
    """How surely a learned lesson is about the same thing as a draft, or 0 if it is not."""
    shared = lessons.overlap(advice, evidence, drafted, seen)
    share_quoted = shared.quoted / max(1, min(len(evidence), len(seen)))
    same = (
        shared.same_instruction
        or (shared.lines > 0 and shared.words >= _MANY_WORDS)
        or (shared.lines > 0 and is_stock(signature) and lessons.restates(advice, signature))
        or (share_quoted >= 0.5 and (shared.words > 0 or shared.quotes > 1 or shared.failure))
    )
    return _SAME_QUOTES + shared.words + share_quoted if same else 0.0
