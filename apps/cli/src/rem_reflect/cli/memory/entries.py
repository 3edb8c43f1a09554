"""Writes memories and slots on command. An agent's write past its own project waits for a verdict."""

from typing import TypeVar
from uuid import uuid4

from msgspec.structs import replace
from returns.result import Failure, Result

from rem_reflect import memory, proposals
from rem_reflect.lessons import Signature
from rem_reflect.memory import Entry, Slot, SlotEdit, WriteRefusal
from rem_reflect.proposals import Proposal
from rem_reflect.store import memories, queue, slots
from rem_reflect.store.database import transaction

from .. import caller, own_project
from ..context import Context
from ..refusal import Refused
from ..scope import kept_project
from ..user_text import storable

_SHORTEST_ID = 4
_T = TypeVar("_T")


class MemoryRefused(Refused):
    def __init__(self, refusal: WriteRefusal) -> None:
        super().__init__(refusal.reason or refusal.line)
        self.refusal = refusal


def find(context: Context, given: str, project: str | None) -> Entry:
    """The one entry whose id matches `given`. With a project, only admitted entries that reach it are searched."""
    if not (part := given.strip().lower()):
        raise MemoryRefused(WriteRefusal("invalid-input", "Give the entry's id."))
    found = memories.named(context.db, storable(part), project) if len(part) >= _SHORTEST_ID else []
    found = [each for each in found if project is None or each.standing == "admitted"]
    if len(found) != 1:
        why = (
            f"{given!r} fits {len(found)} entries. Give more of it."
            if found
            else f"No entry here has the id {given!r}."
        )
        raise MemoryRefused(WriteRefusal("not-found", why))
    return found[0]


def remember(context: Context, text: str, agent: str | None, *, everywhere: bool) -> Entry:
    new = _new_entry(context, kept_project(context), text, agent, everywhere)
    with transaction(context.db, durable=True):
        entry = _or_refuse(memory.remembered(new, memories.same_text(context.db, new.text, new.project)))
        return _save(context, entry) if entry.id == new.id else entry


def correct(context: Context, given: str, text: str, agent: str | None) -> Entry:
    db, project = context.db, kept_project(context)
    with transaction(db, durable=True):
        old = find(context, given, project)
        new = _new_entry(context, project, text, agent, old.scope == "all")
        same = memories.same_text(db, new.text, project)
        if waiting := [each for each in same if each.standing == "waiting" and each.fact == old.fact]:
            return waiting[0]
        successor = _save(context, _or_refuse(memory.corrected(old, new, same)))
        memories.retire(db, old.id, successor.id)
    return successor


def restore(context: Context, given: str) -> list[Entry]:
    """Makes a retired entry current. Returns it, followed by the corrections of it that this retires."""
    db = context.db
    with transaction(db, durable=True):
        entry = find(context, given, None)
        if entry.state != "retired":
            raise Refused(f"{entry.id} is {entry.state}, not retired.")
        corrections = [
            e for e in memories.reaching(db, entry.project) if e.fact == entry.fact and e.state == "current"
        ]
        memories.reopen(db, entry.id)
        for correction in corrections:
            memories.retire(db, correction.id, entry.id)
    return [entry, *corrections]


def edit_slot(context: Context, name: str, edit: SlotEdit, project: str, here: bool) -> Slot | Proposal:
    """The edited slot, or the pending proposal if the edit needs the owner's verdict."""
    db, agent, edit = context.db, caller.agent(), replace(edit, text=storable(edit.text).strip("\n"))
    with transaction(db, durable=True):
        slot = memory.visible(slots.stored(db, project), project)[name]
        if here and not slot.project and not slot.read_only:
            slot = Slot(project, name)
        author = agent or "owner"
        after = replace(_or_refuse(memory.edited(slot, edit)), author=author, edited_at=context.now)
        reaches_others = not slot.project or own_project.is_beyond(db, project)
        if proposals.takes_effect_at_once("slot edit", by_agent=bool(agent), everywhere=reaches_others):
            slots.save(db, after)
            return after
        place = f"{name} of {slot.project}" if slot.project else name
        key = f"{place} {edit.action} {edit.text}"
        waiting = (each for each in queue.having(db, ["pending"]) if each.signature.key == key)
        if proposal := next(waiting, None):
            return proposal
        proposal = replace(
            _pending_proposal(context, "S", key, project, author),
            kind="slot",
            trigger=f"{edit.action.capitalize()} in the slot {place}",
            scope="project" if slot.project else "all",
            advice=edit.text or "(empty it)",
        )
        detail = proposals.SlotDetail(slot=name, edit=edit, author=author, project=slot.project)
        proposal = proposals.with_detail(proposal, detail)
        queue.save(db, proposal)
    return proposal


def _new_entry(context: Context, project: str, text: str, agent: str | None, everywhere: bool) -> Entry:
    key, agent = str(uuid4()), agent or caller.agent()
    at_once = proposals.takes_effect_at_once("written memory", by_agent=bool(agent), everywhere=everywhere)
    return Entry(
        id=key,
        fact=key,
        project=project,
        scope="all" if everywhere else "project",
        text=storable(text).strip(),
        said_at=context.now,
        author=agent or "owner",
        session=caller.session(),
        standing="admitted" if at_once else "waiting",
    )


def _save(context: Context, entry: Entry) -> Entry:
    if entry.standing == "waiting":
        proposal = _pending_proposal(context, "M", entry.id, entry.project, entry.author)
        queue.save(context.db, replace(proposal, trigger="Remember in every project", advice=entry.text))
        entry = replace(entry, proposal=proposal.id)
    memories.save(context.db, entry)
    return entry


def _pending_proposal(context: Context, prefix: str, key: str, project: str, agent: str) -> Proposal:
    return Proposal(
        id=proposals.new_id(prefix, key, set(queue.ids(context.db))),
        kind="memory",
        source=f"written-by-{agent}",
        project=project,
        scope="all",
        trigger="",
        advice="",
        signature=Signature(key),
        score=1.0,
        created_at=context.now,
    )


def _or_refuse(result: Result[_T, WriteRefusal]) -> _T:
    if isinstance(result, Failure):
        raise MemoryRefused(result.failure())
    return result.unwrap()
