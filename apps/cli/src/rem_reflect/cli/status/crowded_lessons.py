"""Accepted lessons for which the context budget never has room."""

from rem_reflect import recall
from rem_reflect.host import hook_settings
from rem_reflect.proposals import IN_FORCE
from rem_reflect.store import history, queue, recall_queries

from ..context import Context

_TYPICAL_AGENT = "claude-code"
_TYPICAL_SESSION_ID = "0" * 36


def crowded_out(context: Context) -> list[str]:
    """The ids of the lessons that a session start leaves out in every project that they apply to."""
    projects = sorted({proposal.project for proposal in queue.having(context.db, IN_FORCE)})
    left_out = recall.always_dropped([_typical_opening(context, project) for project in projects])
    proposals = set(queue.ids(context.db))
    return [each for each in left_out if each in proposals]


def _typical_opening(context: Context, project: str) -> recall.Block:
    db, store = context.db, str(context.store)
    folder = next(iter(history.folders(db, project)), "")
    return recall.opening_block(
        recall_queries.slots(db, project) if hook_settings.uses_slots(store) else {},
        recall_queries.lessons(db, project, to_tell=True),
        recall_queries.opening_memories(db, project) if hook_settings.injects_memory(store) else [],
        recall.evidence_command(_TYPICAL_AGENT, _TYPICAL_SESSION_ID, folder),
        budget=min(context.settings.context_budget, recall.contract(_TYPICAL_AGENT).CAP),
    )
