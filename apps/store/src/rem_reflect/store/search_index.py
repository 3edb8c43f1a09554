"""Keeping the index of `search` up with the history. Its migration says how entries are numbered."""

import time
from collections.abc import Callable

from rem_reflect.recall.history_search import indexed_terms

from .database import Database, statements, transaction
from .queries import beside

_SQL = beside(__file__)
_TABLES = {"prompt": "prompts", "reply": "replies", "command": "calls", "error": "calls"}
PARTS = {kind: part for part, kind in enumerate(_TABLES)}
SAVED, UNSAVED = "history_terms", "unsaved_terms"
_ROWS_AT_ONCE = 2000
# Longer than a waiting writer's retry interval, so that it gets the lock.
_PAUSE_SECONDS = 0.015


def rows_of(kind: str) -> str:
    """The query for all rows of a kind."""
    return _SQL[kind]


def rows_behind(db: Database) -> int:
    """About how many rows are not indexed yet."""
    return sum(newest - last for last, newest in (_progress(db, kind) for kind in PARTS))


def catch_up(db: Database, progress: Callable[[int, int], None]) -> None:
    """Indexes the new and changed rows, in short transactions. It writes nothing if there are none."""
    db.create_function("indexed_terms", 1, indexed_terms)
    if db.execute(_SQL["has_stale"]).fetchone():
        with transaction(db):
            for kind in PARTS:
                _run(db, "refresh", kind)
    done, total = 0, rows_behind(db)
    for kind in PARTS:
        last, newest = _progress(db, kind)
        while last < newest:
            with transaction(db):
                # Asked again under the lock: another search may be doing the same.
                start, newest = _progress(db, kind)
                last = min(start + _ROWS_AT_ONCE, newest)
                _run(db, "extend", kind, last=start, next=last)
            done += last - start
            progress(done, total)
            if last < newest:
                time.sleep(_PAUSE_SECONDS)


def catch_up_in_memory(db: Database, project: str | None) -> None:
    """Indexes a project's new and changed rows in `UNSAVED`, for a store that cannot be written."""
    db.create_function("indexed_terms", 1, indexed_terms)
    for statement in statements(_SQL["make_temporary"]):
        db.execute(statement)
    for kind in PARTS:
        _run(db, "fill_temporary", kind, project=project)


def clear(db: Database) -> None:
    """Empties the index, in the caller's transaction. The next search builds it again."""
    for statement in statements(_SQL["clear"]):
        db.execute(statement)


def _progress(db: Database, kind: str) -> tuple[int, int]:
    """The last id that is indexed, and the highest that there is."""
    last, newest = db.execute(_SQL["progress"].format(table=_TABLES[kind]), {"part": PARTS[kind]}).fetchone()
    return last, newest


def _run(db: Database, name: str, kind: str, **values: object) -> None:
    for statement in statements(_SQL[name].format(rows=rows_of(kind), table=_TABLES[kind])):
        db.execute(statement, {"part": PARTS[kind], **values})
