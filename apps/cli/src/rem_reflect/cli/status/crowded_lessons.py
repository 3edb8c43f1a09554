"""Accepted lessons for which the context budget never has room."""

from functools import partial

from rem_reflect import recall
from rem_reflect.hooks.delivering import opening_block, read_command
from rem_reflect.proposals import IN_FORCE
from rem_reflect.store import history, queue, recall_queries

from ..context import Context

_TYPICAL_SESSION_ID = "0" * 36


def crowded_out(context: Context) -> list[str]:
    """Those that a session start leaves out in every project that they hold for."""
    db, budget = context.db, min(context.settings.context_budget, recall.contract("claude-code").CAP)
    shown, dropped = set[str](), dict[str, None]()
    for project in sorted({proposal.project for proposal in queue.having(db, IN_FORCE)}):
        footer = read_command(
            "claude-code", _TYPICAL_SESSION_ID, next(iter(history.folders(db, project)), "")
        )
        index = partial(recall.index, recall_queries.lessons(db, project), footer)
        block = opening_block(db, str(context.store), project, budget, len, index)
        shown.update(block.ids)
        dropped.update(dict.fromkeys(block.dropped))
    lessons = set(queue.ids(db))
    return [each for each in dropped if each in lessons and each not in shown]
