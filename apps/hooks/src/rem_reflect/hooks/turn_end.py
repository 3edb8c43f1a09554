"""At the end of a turn: read the session if something needs it before the next run, and maybe ask for offers."""

from rem_reflect import recall
from rem_reflect.host import folders, hook_settings, memory_stamps
from rem_reflect.store import recall_queries
from rem_reflect.store.bare_sqlite import Connection, SqliteError


def stop(db: Connection, agent: str, request: recall.Request) -> str:
    """The request for offers if one is due, else "". Loading the readers takes longer than all the rest."""
    store = folders.store()
    may_ask = hook_settings.asks_at_stop(store)
    if may_ask or hook_settings.uses_slots(store) or _memory_files_changed(db, agent, request.transcript):
        from .turn_reading import read_turn

        read_turn(agent, request)
    if not may_ask:
        return ""
    from .offers import ask_for_offers

    return ask_for_offers(store, agent, request)


def _memory_files_changed(db: Connection, agent: str, transcript: str) -> bool:
    """Whether the agent's own memory files differ from the last look, or there was no look yet."""
    if (tracked := memory_stamps.beside(agent, transcript)) is None:
        return False
    folder, stamps = tracked
    try:
        return stamps != recall_queries.memory_stamps(db, folder)
    except SqliteError:
        # The reading meets the same store, and knows which faults to report.
        return True
