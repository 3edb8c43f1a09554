"""What becomes of a proposal that arrives from another store."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rem_reflect.memory import Slot, SlotEdit, edited
from rem_reflect.proposals import (
    IN_FORCE,
    Decision,
    LessonDetail,
    Proposal,
    check_of,
    detail_of,
    is_applied_here,
    standing,
    with_check,
    with_detail,
    with_rewording,
    with_standing,
)

from ._records import Item


class Merge(Struct, frozen=True):
    outcome: Literal["added", "updated", "unchanged", "collided", "applied here"]
    """`collided`: the id names something else here. `applied here`: it has changed a file or slot here."""
    change: Item | None = None
    """The proposal to save, with the evidence and the verdicts to append."""
    lost_guard: bool = False
    new_check: str | None = None
    """The check that arrives in force and is not so here. It is turned on only with `guards`."""


def merge(here: Item | None, arriving: Item, now: float, *, guards: bool, ours_stand: bool = False) -> Merge:
    """What to save when `arriving` is imported into a store that holds `here` under the same id.

    The later verdict wins. With `ours_stand`, a verdict given here wins whenever it was given.
    An arriving guard stays a guard only with `guards`, or if it already is one here. So with a check.
    """
    if here and not _is_same(here.proposal, arriving.proposal):
        return Merge("collided")
    held = _enforced(here.proposal) if here else None
    sent = _enforced(arriving.proposal)
    new_check = sent if sent != held else None
    if new_check and not guards:
        arriving = _with_check_kept(arriving, held)
    merged = _merge(here, arriving, now, guards, ours_stand)
    is_on = merged.change is not None and _enforced(merged.change.proposal) == new_check
    return replace(merged, new_check=new_check if is_on or not guards else None)


def _merge(here: Item | None, arriving: Item, now: float, guards: bool, ours_stand: bool) -> Merge:
    is_guard = arriving.proposal.guard
    guard_allowed = guards or (here is not None and here.proposal.guard)
    if not (guard_allowed and (arriving.proposal.signature.can_guard or check_of(arriving.proposal))):
        arriving = _unguarded(arriving)
    lost_guard = is_guard and not arriving.proposal.guard
    if here is None:
        return Merge("added", arriving, lost_guard)
    cited = {(each.agent, each.session, each.line) for each in here.evidence}
    evidence = tuple(each for each in arriving.evidence if (each.agent, each.session, each.line) not in cited)
    verdicts = _later_verdicts(here, arriving, ours_stand) or _confirmed(here, arriving, now)
    if verdicts or _moved_without_a_verdict(here, arriving):
        if is_applied_here(here.proposal):
            return Merge("applied here")
        theirs = arriving.proposal
        proposal = replace(
            with_standing(here.proposal, standing(theirs)), trigger=theirs.trigger, note=theirs.note
        )
        proposal = with_check(proposal, check_of(theirs))
        pinned = detail_of(theirs, LessonDetail).pinned
        if pinned != (ours := detail_of(proposal, LessonDetail)).pinned:
            proposal = with_detail(proposal, replace(ours, pinned=pinned))
        if verdicts:
            # Undoing the first brings back our trigger and our check.
            verdicts = (with_rewording(verdicts[0], here.proposal, proposal), *verdicts[1:])
        if theirs.guard and guards:
            # The owner confirmed the guard for the command that the arriving signature names.
            proposal = replace(proposal, signature=theirs.signature)
        return Merge("updated", Item(proposal, evidence, verdicts), lost_guard)
    return Merge("updated", Item(here.proposal, evidence)) if evidence else Merge("unchanged")


def merged_slot(ours: Slot | None, theirs: Slot) -> Slot | None:
    """Our slot with their missing lines appended. None if ours is read-only or would be too long."""
    if ours is None:
        return theirs
    new = [
        line for line in theirs.written.splitlines() if line.strip() and line not in ours.content.splitlines()
    ]
    return edited(ours, SlotEdit("append", "\n".join(new))).value_or(None) if new else ours


def _is_same(ours: Proposal, theirs: Proposal) -> bool:
    """Whether two proposals with one id are the same proposal.

    Words and signature change as evidence grows, and a project can be renamed, but not all at once.
    """
    alike = ours.created_at == theirs.created_at or ours.advice == theirs.advice
    return ours.kind == theirs.kind and (
        ours.signature.key == theirs.signature.key or (ours.project == theirs.project and alike)
    )


def _key(decision: Decision) -> tuple[str, float, str]:
    return decision.verdict, decision.at, decision.after.status


def _later_verdicts(here: Item, arriving: Item, ours_stand: bool) -> tuple[Decision, ...]:
    """The arriving verdicts that are newer than our latest."""
    ours, theirs = set(map(_key, here.verdicts)), set(map(_key, arriving.verdicts))
    if not theirs or _key(arriving.verdicts[-1]) in ours or (ours_stand and ours - theirs):
        return ()
    newest = here.verdicts[-1].at if here.verdicts else -1.0
    if arriving.verdicts[-1].at <= newest:
        return ()
    first, *rest = (each for each in arriving.verdicts if each.at > newest and _key(each) not in ours)
    # The first starts from this store's state, so that `undo` returns to it.
    trigger = first.trigger and replace(first.trigger, before=here.proposal.trigger)
    check = first.check and replace(first.check, before=check_of(here.proposal) or "")
    return (replace(first, before=standing(here.proposal), trigger=trigger, check=check), *rest)


def _logs_end_alike(here: Item, arriving: Item) -> bool:
    return list(map(_key, here.verdicts[-1:])) == list(map(_key, arriving.verdicts[-1:]))


def _confirmed(here: Item, arriving: Item, now: float) -> tuple[Decision, ...]:
    """An accept that turns the guard or the check on, for a lesson first imported without `--yes` and now with it."""
    ours, theirs = here.proposal, arriving.proposal
    adds = (theirs.guard and not ours.guard) or _enforced(theirs) not in (None, check_of(ours))
    if adds and ours.status in IN_FORCE and _logs_end_alike(here, arriving):
        return (Decision(ours.id, "accept", now, "script", standing(ours), standing(theirs)),)
    return ()


def _moved_without_a_verdict(here: Item, arriving: Item) -> bool:
    """Whether the arriving status is further on, though both stores have the same last verdict.

    Sno can put a verified lesson in force, and a run can send an accepted one back for review.
    """
    move = (here.proposal.status, arriving.proposal.status)
    forward = move in {("pending", "accepted"), ("pending", "review"), ("accepted", "review")}
    return forward and _logs_end_alike(here, arriving)


def _enforced(proposal: Proposal) -> str | None:
    return check_of(proposal) if proposal.status in IN_FORCE else None


def _with_check_kept(item: Item, check: str | None) -> Item:
    """The item with `check` in place of its own, and with verdicts that leave it alone."""
    verdicts = tuple(replace(each, check=None) for each in item.verdicts)
    return replace(item, proposal=with_check(item.proposal, check), verdicts=verdicts)


def _unguarded(item: Item) -> Item:
    verdicts = tuple(
        replace(each, before=replace(each.before, guard=False), after=replace(each.after, guard=False))
        for each in item.verdicts
    )
    return replace(item, proposal=replace(item.proposal, guard=False), verdicts=verdicts)
