"""Accepted lessons for which the context budget never has room."""

from rem_reflect import recall
from rem_reflect.host import hook_settings
from rem_reflect.proposals import IN_FORCE
from rem_reflect.store import history, queue, recall_queries

from ..context import Context

_TYPICAL_AGENT = "claude-code"
_TYPICAL_SESSION_ID = "0" * 36


def crowded_out(context: Context) -> tuple[list[str], list[str]]:
    """The ids of the lessons that a session start leaves out: unpinned ones, then pinned ones.

    An unpinned lesson is listed if it fits in none of its projects, and a pinned one if it is left out in any.
    """
    projects = sorted({proposal.project for proposal in queue.having(context.db, IN_FORCE)})
    openings = [_typical_opening(context, project) for project in projects]
    pins = recall_queries.pins(context.db)
    unpinned = set(queue.ids(context.db)) - pins
    return (
        [each for each in recall.always_dropped(openings) if each in unpinned],
        sorted(pins.intersection(each for opening in openings for each in opening.dropped)),
    )


def _typical_opening(context: Context, project: str) -> recall.Block:
    db, store = context.db, str(context.store)
    folder = next(iter(history.folders(db, project)), "")
    return recall.opening_block(
        recall_queries.slots(db, project) if hook_settings.uses_slots(store) else {},
        recall_queries.lessons(db, project, to_tell=True),
        recall_queries.opening_memories(db, project) if hook_settings.injects_memory(store) else [],
        recall.evidence_command(_TYPICAL_AGENT, _TYPICAL_SESSION_ID, folder),
        budget=min(hook_settings.context_budget(store), recall.contract(_TYPICAL_AGENT).CAP),
        pins=recall_queries.pins(db),
    )
