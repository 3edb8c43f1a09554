"""Bringing the lessons of one answer into the queue.

A lesson that is known adds its evidence, and changes nothing else once there is a verdict. Any other takes the
place of the model-free drafts about the same thing, or is new. The same answer again changes nothing.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from math import log2
from typing import TYPE_CHECKING, Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from rem_reflect import lessons
from rem_reflect.lessons import Draft, Evidence, Instruction, Signature

from ._detail_access import detail_of, with_detail
from ._details import LessonDetail
from ._ids import new_id
from ._learned_matches import LEARNED, Stored, is_stock, repeats, replaced_drafts, wording_key
from ._model import DECLINED, IN_FORCE, Proposal
from ._offered_checks import check_for_accepted, citing, is_only_a_check
from ._written_rules import rule_text

if TYPE_CHECKING:
    from rem_reflect.learn import LearnedLesson

Fate: TypeAlias = Literal["new", "added", "rejected", "replaced", "written"]

# About nine in ten learned lessons are right, against one in three drafts, so they rank above any draft.
_ABOVE_DRAFTS = 10.0
_PLACES, _WORTH_OF_A_PLACE = 20, 0.1
_WORTH_OF_OWN_WORDS = 1.0
_WORTH_OF_DOUBLING, _MOST_SESSIONS = 0.5, 8
_SHARE_LOST_IF_CHEAP, _PLACES_LOST_IF_CHEAP = 0.15, 2


class Learned(Struct, frozen=True):
    """What became of one lesson of an answer."""

    fate: Fate
    """`added`: to a known lesson. `rejected`: it stays so. `replaced`: a draft. `written`: in the instructions."""
    proposal: Proposal
    """The lesson in the queue."""
    evidence: tuple[Evidence, ...]
    """The evidence to add, the lesson's own first."""
    replaced: tuple[Proposal, ...] = ()
    """The drafts that it replaces. They and their evidence are removed before it is saved."""
    offered: Proposal | None = None
    """Its check as a proposal of its own, where the lesson in the queue is already in force."""


def admit_learned(
    answer: Sequence["LearnedLesson"],
    project: str,
    known: Mapping[str, Stored],
    instructions: Sequence[Instruction],
    taken: Iterable[str],
    now: float,
    signature_of: Callable[["LearnedLesson"], Signature],
) -> list[Learned]:
    """What becomes of each lesson of `answer`, in its order.

    `known` holds, by id, the lessons that apply to `project`. `taken` is every id in the store.
    `signature_of` gives the signature for a lesson that inherits none.
    """
    repeated = _repeats(answer, known)
    replacing = {
        index: lesson
        for index, lesson in enumerate(answer)
        if index not in repeated or known[repeated[index]][0].source == LEARNED
    }
    draft_owners = replaced_drafts(replacing, known)
    ids, by_wording = set(taken), dict[str, str]()
    current = {proposal.id: proposal for proposal, _ in known.values()}
    results = []
    for index, lesson in enumerate(answer):
        wording = wording_key(lesson.trigger, lesson.advice)
        drafts = sorted((known[each] for each, owner in draft_owners.items() if owner == index), key=_by_use)
        fate: Fate
        if earlier := repeated.get(index) or by_wording.get(wording):
            proposal = current[earlier]
            fate = "rejected" if proposal.status in DECLINED else "added"
        else:
            proposal = Proposal(
                id=drafts[0][0].id if drafts else new_id("L", f"{project}\n{wording}", ids),
                source=LEARNED,
                project=project,
                scope="all" if _is_habit(lesson) else "project",
                trigger=lesson.trigger,
                advice=lesson.advice,
                signature=drafts[0][0].signature if drafts else _unique(signature_of(lesson), wording),
                created_at=now,
            )
            proposal = with_detail(proposal, LessonDetail(learned_as=wording, all_projects=_is_habit(lesson)))
            proposal = _compared_with_instructions(proposal, lesson, drafts, instructions)
            fate = "replaced" if drafts else "new"
        if proposal.decided_at is None:
            proposal = _confirmed_by(proposal, lesson, known)
        if offered := check_for_accepted(proposal, lesson.check, current.values(), ids, now):
            ids.add(offered.id)
            current[offered.id] = offered
        for draft, _ in drafts:
            proposal = in_place_of(proposal, draft.signature)
        ids.add(proposal.id)
        current[proposal.id], by_wording[wording] = proposal, proposal.id
        inherited = [each for draft, seen in drafts if not is_stock(draft.signature) for each in seen]
        results.append(
            Learned(
                "written" if proposal.status == "written" else fate,
                proposal,
                (*lesson.evidence, *inherited),
                tuple(draft for draft, _ in drafts),
                offered,
            )
        )
    successors = {draft.id: each.proposal.id for each in results for draft in each.replaced}
    return [replace(each, proposal=_with_rival_renamed(each.proposal, successors)) for each in results]


def in_place_of(lesson: Proposal, drafted: Signature) -> Proposal:
    """The learned lesson, standing for the draft with this signature too.

    Until it has a verdict it takes the signature of its first draft, which was made from every occurrence.
    """
    detail = detail_of(lesson, LessonDetail)
    if drafted.key in detail.draft_keys:
        return lesson
    if not detail.draft_keys and lesson.decided_at is None:
        lesson = replace(lesson, signature=drafted)
    return with_detail(lesson, replace(detail, draft_keys=(*detail.draft_keys, drafted.key)))


def rank(proposal: Proposal, occasions: Sequence[float], newest: float, cheapness: float = 0.0) -> float:
    """The proposal's score, higher first. `occasions` has one time for each session in its evidence.

    `cheapness`, from 0 to 1, lowers it for a mistake that is quickly fixed.
    """
    merit = detail_of(proposal, LessonDetail).merit
    if merit is None:
        return lessons.score(proposal.confidence * (1 - _SHARE_LOST_IF_CHEAP * cheapness), occasions, newest)
    merit -= _PLACES_LOST_IF_CHEAP * _WORTH_OF_A_PLACE * cheapness
    sessions = min(max(len(occasions), 1), _MOST_SESSIONS)
    return round(_ABOVE_DRAFTS + merit + _WORTH_OF_DOUBLING * log2(sessions), 4)


def _repeats(answer: Sequence["LearnedLesson"], known: Mapping[str, Stored]) -> dict[int, str]:
    """By index, the lesson that each repeats. One that only carries a check is repeated by that check alone."""
    found = repeats(answer, {key: each for key, each in known.items() if not is_only_a_check(each[0])})
    by_check = {
        detail_of(each, LessonDetail).check: each.id
        for each, _ in known.values()
        if is_only_a_check(each) and each.status != "superseded"
    }
    for index, lesson in enumerate(answer):
        if lesson.check and lesson.check in by_check:
            found.setdefault(index, by_check[lesson.check])
    return found


def _by_use(stored: Stored) -> tuple[bool, bool, int]:
    """Sorts first the draft whose signature can do most."""
    draft, evidence = stored
    return not draft.signature.can_guard, is_stock(draft.signature), -len(evidence)


def _unique(signature: Signature, wording: str) -> Signature:
    """The signature with a key of its own. Two lessons can come from one sentence or one failure."""
    return replace(signature, key=f"{signature.key} #{wording}")


def _has_own_words(lesson: "LearnedLesson") -> bool:
    return any(each.speaker == "owner" for each in lesson.evidence)


def _is_habit(lesson: "LearnedLesson") -> bool:
    return lesson.all_projects and _has_own_words(lesson)


def _compared_with_instructions(
    proposal: Proposal, lesson: "LearnedLesson", drafts: Sequence[Stored], instructions: Sequence[Instruction]
) -> Proposal:
    """The proposal, marked as written if an instruction file says it, or noting a line that causes the mistake."""
    if line := _enforced_line(lesson):
        return citing(proposal, line)
    if drafts and (first := drafts[0][0]).note:
        return replace(proposal, status=first.status, note=first.note)
    as_draft = Draft("model", Signature(""), lesson.trigger, lesson.advice, lesson.evidence, 1.0)
    review = lessons.review_instructions(as_draft, instructions)
    if review.written:
        return replace(proposal, status="written", note=review.note)
    for line in lesson.written:
        shared = lessons.overlap(lesson.advice, (), line.text, ())
        place = f"{line.file} line {line.line}: {line.text.strip()}"
        # A line may be cited because it is out of date, and then the lesson must be seen.
        if shared.opposite:
            return replace(proposal, note=f"Compare {place}")
        return replace(proposal, status="written", note=f"Written down but ignored, in {place}")
    return proposal


def _enforced_line(lesson: "LearnedLesson") -> Instruction | None:
    """The cited line of an instruction file that the lesson's check would enforce."""
    agreeing = (
        line
        for line in lesson.written
        if rule_text(line.text) and not lessons.overlap(lesson.advice, (), line.text, ()).opposite
    )
    return next(agreeing, None) if lesson.check else None


def _confirmed_by(proposal: Proposal, lesson: "LearnedLesson", known: Mapping[str, Stored]) -> Proposal:
    """The proposal with the lesson's merit, and with its check, cues and conflict where it had none.

    A check is worth a verdict even if the rule is written down, so it brings a `written` lesson into the queue.
    """
    check = None if proposal.status in IN_FORCE else lesson.check
    if check and proposal.status == "written":
        proposal = replace(proposal, status="pending")
        if line := _enforced_line(lesson):
            proposal = citing(proposal, line)
    detail = detail_of(proposal, LessonDetail)
    merit = _WORTH_OF_A_PLACE * max(0, _PLACES - lesson.position)
    if _has_own_words(lesson):
        merit += _WORTH_OF_OWN_WORDS
    rival = lesson.conflicts_with if lesson.conflicts_with in known else None
    detail = replace(
        detail,
        merit=max(round(merit, 4), detail.merit or 0.0),
        check=detail.check or check,
        cues=detail.cues or lesson.cues,
        conflicts_with=detail.conflicts_with or rival,
    )
    return with_detail(proposal, detail)


def _with_rival_renamed(proposal: Proposal, successors: Mapping[str, str]) -> Proposal:
    """The proposal, contradicting the lesson that has replaced the draft that it contradicted."""
    detail = detail_of(proposal, LessonDetail)
    if detail.conflicts_with is None:
        return proposal
    rival = successors.get(detail.conflicts_with, detail.conflicts_with)
    return with_detail(proposal, replace(detail, conflicts_with=None if rival == proposal.id else rival))
