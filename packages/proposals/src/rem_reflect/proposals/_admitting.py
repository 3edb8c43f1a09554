"""Bringing a project's drafts into the queue.

A repeat adds evidence to what is known. A proposal that has had a verdict keeps its status and its
words, so a rejected lesson stays rejected however it is phrased next time. A model's draft never
rewrites what is known, and no draft rewrites a learned lesson or one that Sno, the judge or an agent offers.
"""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from rem_reflect import lessons
from rem_reflect.lessons import Draft, Evidence, Instruction, Known

from ._checks import with_drafted_check
from ._detail_access import detail_of, without_detail
from ._details import LessonDetail
from ._ids import new_id
from ._learned import in_place_of
from ._learned_matches import LEARNED, Stored, covering_lesson, is_stock
from ._model import DECLINED, IN_FORCE, Proposal, Status
from ._offered_checks import is_only_a_check

_UNDECIDED = ("pending", "written", "superseded", "unlisted")


class Admission(Struct, frozen=True):
    """A proposal to save, with the evidence to add to it."""

    proposal: Proposal
    evidence: tuple[Evidence, ...] = ()
    is_new: bool = False


def admit(
    drafts: Sequence[Draft],
    project: str,
    known: Mapping[str, tuple[Proposal, Sequence[Evidence]]],
    instructions: Sequence[Instruction],
    taken: Iterable[str],
    now: float,
    named: Mapping[str, str] | None = None,
) -> list[Admission]:
    """The proposals to save for `drafts`: new ones, repeats, and those that a draft contradicts.

    `known` holds, by id, the proposals that apply to `project`. `taken` is every id in the store.
    `named` gives, by signature key, the id that a draft gets if it is new.
    """
    ids, admitted = set(taken), dict[str, Admission]()
    for draft, match in zip(drafts, _matches(drafts, known), strict=True):
        if match and known[match][0].source == LEARNED:
            admitted[match] = _joined(admitted.get(match) or Admission(known[match][0]), draft)
            continue
        if match in admitted:
            admitted[match] = replace(admitted[match], evidence=admitted[match].evidence + draft.evidence)
            continue
        if match and _keeps_its_words(known[match][0], draft):
            admitted[match] = Admission(known[match][0], draft.evidence)
            continue
        proposal = known[match][0] if match else _new_proposal(draft, project, ids, now)
        if not match and (name := (named or {}).get(draft.signature.key)) and name not in ids:
            proposal = replace(proposal, id=name)
        ids.add(proposal.id)
        admitted[proposal.id] = Admission(
            _updated_from(proposal, draft, instructions), draft.evidence, is_new=not match
        )
    contradicted_by = {key: draft for draft in drafts for key in draft.replaces}
    # A rule that 0.1.0 stored has its key without the act after the "@".
    stored_keys = {proposal.signature.key for proposal, _ in known.values()}
    for key, draft in list(contradicted_by.items()):
        if "@" in key and key not in stored_keys:
            contradicted_by.setdefault(key.partition("@")[0], draft)
    for proposal, _ in known.values():
        if proposal.id not in admitted and (later := contradicted_by.get(proposal.signature.key)):
            admitted[proposal.id] = Admission(_contradicted(proposal, later))
    return list(admitted.values())


def twins(known: Sequence[Proposal]) -> dict[str, str]:
    """For each undecided proposal that duplicates another, the id of the one to keep.

    Duplicates appear when two projects are joined.
    """
    staying: dict[tuple[str, str], Proposal] = {}
    duplicates = {}
    for proposal in sorted(known, key=lambda each: (each.status in _UNDECIDED, -each.sessions, each.id)):
        # A learned lesson may have the key of a vaguer one, from the draft that it replaced.
        identity = proposal.signature.key, detail_of(proposal, LessonDetail).learned_as
        first = staying.setdefault(identity, proposal)
        if first is not proposal and proposal.status in _UNDECIDED:
            duplicates[proposal.id] = first.id
    return duplicates


def _matches(drafts: Sequence[Draft], known: Mapping[str, Stored]) -> list[str | None]:
    """For each draft, the id of the lesson that it repeats. A learned one takes more than a shared quote."""
    queued = [
        Known(p.id, p.signature, p.advice, tuple(seen), p.source)
        for p, seen in known.values()
        if not is_only_a_check(p)
    ]
    others = [each for each in queued if each.source != LEARNED]
    learned = [stored for stored in known.values() if stored[0].source == LEARNED]
    by_key = {key: p.id for p, _ in learned for key in detail_of(p, LessonDetail).draft_keys}
    # A superseded draft does not count, or a run would bring it back beside the lesson that stands for it.
    by_key |= {each.signature.key: each.id for each in others if known[each.id][0].status != "superseded"}
    return [
        by_key.get(draft.signature.key) or match or covering_lesson(draft, learned)
        for draft, match in zip(drafts, lessons.recognise(drafts, others), strict=True)
    ]


def _joined(learned: Admission, draft: Draft) -> Admission:
    """The learned lesson with a draft about the same thing. A stock draft's quotes are about more than it."""
    evidence = () if is_stock(draft.signature) else draft.evidence
    lesson = learned.proposal if draft.source == "model" else in_place_of(learned.proposal, draft.signature)
    return Admission(lesson, learned.evidence + evidence)


def _new_proposal(draft: Draft, project: str, taken: set[str], now: float) -> Proposal:
    return Proposal(
        id=new_id("L", f"{project}\n{draft.signature.key}", taken),
        source=draft.source,
        project=project,
        trigger=draft.trigger,
        advice=draft.advice,
        signature=draft.signature,
        confidence=draft.confidence,
        created_at=now,
    )


def _keeps_its_words(proposal: Proposal, draft: Draft) -> bool:
    return proposal.status != "unlisted" and (
        draft.source == "model" or proposal.source in ("sno", "judge", "offer", "owner")
    )


def _updated_from(proposal: Proposal, draft: Draft, instructions: Sequence[Instruction]) -> Proposal:
    if proposal.status not in _UNDECIDED:
        return proposal
    if proposal.status == "unlisted":
        # Sno did not list it, but we found it too, so our draft replaces Sno's text and detail.
        proposal = without_detail(replace(proposal, sessions=0))
    review = lessons.review_instructions(draft, instructions)
    status: Status = "written" if review.written else "pending"
    proposal = replace(proposal, status=status, note=review.note)
    # A draft from fewer sessions knows less than the stored one, so the stored words stay.
    if len({(each.agent, each.session) for each in draft.evidence}) < proposal.sessions:
        return proposal
    wording = {"trigger": draft.trigger, "advice": review.advice, "signature": draft.signature}
    return with_drafted_check(replace(proposal, source=draft.source, confidence=draft.confidence, **wording))


def _contradicted(proposal: Proposal, later: Draft) -> Proposal:
    """The proposal after the owner said the opposite in a later session.

    Only the owner takes back an accepted lesson, so that one returns to the queue and is still delivered.
    """
    decided_afterwards = (proposal.decided_at or 0) > max(each.at for each in later.evidence)
    if proposal.status in DECLINED or decided_afterwards:
        return proposal
    status: Status = "review" if proposal.status in IN_FORCE else "superseded"
    return replace(proposal, status=status, note=f"You later said otherwise: {later.advice}")
