"""After an upgrade, takes out of the queue what today's rules would not have put there."""

from collections.abc import Iterator

from msgspec.structs import replace

from rem_reflect import lessons, proposals
from rem_reflect.store import history, notes, queue
from rem_reflect.store.database import Database, transaction

_NOTE = "queue rules"
_RULES = "2"
"""Raise it when the drafter becomes stricter."""
# The other miners' findings suit any project only sometimes, which the next mining decides.
_GENERAL_MINERS = ("corrections", "session-friction")


def upgrade_queue(db: Database, now: float) -> None:
    """Does its work once for each value of `_RULES`."""
    if notes.get(db, _NOTE) == _RULES:
        return
    pending = queue.having(db, ["pending"])
    for project in sorted({each.project for each in pending if proposals.is_waiting_draft(each)}):
        _redraft(db, project, now)
    with transaction(db):
        for each in queue.having(db, ["pending"]):
            if each.kind == "finding" and each.source in _GENERAL_MINERS:
                queue.save(db, replace(each, status="unlisted"))
        notes.put(db, _NOTE, _RULES)


def _redraft(db: Database, project: str, now: float) -> None:
    """Drafts from all the project's sessions, whatever the window, and updates what waits."""
    read: set[tuple[str, str]] = set()

    def sessions() -> Iterator[lessons.Session]:
        for session in history.sessions(db, project, 0, now):
            read.add((session.agent, session.parent or session.name))
            yield session

    drafts = lessons.draft(sessions())
    with transaction(db):
        waiting = [
            (each, queue.evidence(db, each.id))
            for each in queue.having(db, ["pending"])
            if each.project == project and proposals.is_waiting_draft(each)
        ]
        for proposal in proposals.redrafted(waiting, drafts, read):
            queue.save(db, proposal)
