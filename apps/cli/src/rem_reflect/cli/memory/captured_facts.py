"""Stores what capture found. Each fact is a proposal, so that it and all that it retires can be undone."""

from msgspec.structs import replace

from rem_reflect import proposals
from rem_reflect.lessons import Evidence, Signature
from rem_reflect.memory import Captured, Entry, Fact
from rem_reflect.proposals import Proposal
from rem_reflect.redaction import redact
from rem_reflect.store import memories, queue
from rem_reflect.store.database import Database
from rem_reflect.store.versions import UnsentPart

from ..context import Context

_TITLES = {"task": "Open task", "done": "Close a task", "removed": "Close a task"}


def keep_facts(context: Context, part: UnsentPart, captured: Captured) -> None:
    """Saves the facts and the parked entries. The caller must have begun a transaction."""
    for entry in captured.parked:
        memories.save(context.db, replace(entry, text=redact(entry.text)))
    for fact in captured.facts:
        _keep(context, part, fact)


def _keep(context: Context, part: UnsentPart, fact: Fact) -> None:
    db, entry = context.db, replace(fact.entry, text=redact(fact.entry.text))
    proposal = Proposal(
        id=proposals.new_id("M", entry.id, set(queue.ids(db))),
        kind="memory",
        source="captured",
        project=entry.project,
        trigger=_TITLES.get(entry.category, "Remember"),
        advice=entry.text,
        signature=Signature(entry.id),
        confidence=entry.importance,
        score=entry.importance,
        sessions=1,
        created_at=context.now,
    )
    for new, retired in ((entry, fact.retires), *((rest, [old]) for rest, old in fact.rewrites)):
        memories.save(db, replace(new, proposal=proposal.id))
        for old in retired:
            _retire(db, old, new)
    for later in fact.retired_by:
        memories.retire(db, entry.id, later)
    if proposals.takes_effect_at_once("captured memory", opted_in=context.settings.memory.capture == "auto"):
        decision = proposals.decide(proposal, "accept", context.now, "script").unwrap()
        assert decision is not None, "it was pending"
        queue.record(db, decision)
        proposal = proposals.applied(proposal, decision)
    cited = (part.agent, part.session, part.file, fact.turn.line, fact.turn.speaker, fact.quote)
    queue.save(db, proposal, [Evidence(*cited, entry.said_at)])
    memories.follow(db, proposal)


def _retire(db: Database, old: str, new: Entry) -> None:
    """Retires `old` and all that it supersedes, which would otherwise come back if `old` were rejected."""
    for each in (old, *(earlier.id for earlier in memories.predecessors(db, old))):
        memories.retire(db, each, new.id)
