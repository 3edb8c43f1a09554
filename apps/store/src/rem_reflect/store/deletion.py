"""Removing things for good: what the owner names, and what has grown old."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from msgspec import Struct
from msgspec.structs import asdict

from .database import Database, StoreError, statements
from .events import forget_session
from .queries import beside

_SQL = beside(__file__)


class Choice(Struct, frozen=True):
    """What the owner asked to purge. Exactly one field is set."""

    session: str | None = None
    project: str | None = None
    before: float | None = None
    text: str | None = None
    memory: str | None = None

    def holds(self, value: str | None) -> bool:
        """Whether `value` contains the chosen text, in any letter case, plain or escaped as in JSON."""
        if not (self.text and value):
            return False
        folded = value.casefold()
        return any(form in folded for form in _spellings(self.text))


class Going(Struct, frozen=True):
    """Everything that a purge will delete."""

    sessions: list[tuple[int, str, str]]
    """Row, agent and name."""
    ids: set[str]
    """Of proposals and memories."""
    slots: list[tuple[str, str]]


@contextmanager
def choosing(db: Database, choice: Choice) -> Iterator[Going]:
    """Gives what `choice` would delete. Use it inside a transaction, and call `remove` in its block."""
    db.create_function("holds", 1, choice.holds)
    db.create_function("without", 1, lambda text: _without(text, choice))
    _run(db, "begin", {})
    try:
        _run(db, "choose", asdict(choice))
        ids = {each for (each,) in db.execute(_SQL["going"])}
        yield Going(
            db.execute(_SQL["sessions"]).fetchall(), ids, db.execute(_SQL["slots"], asdict(choice)).fetchall()
        )
    finally:
        _run(db, "end", {})


def remove(db: Database, choice: Choice, going: Going) -> None:
    for row, _, _ in going.sessions:
        forget_session(db, row)
    _run(db, "remove", asdict(choice))


def scrub(db: Database) -> None:
    """Rewrites the database and its log, which otherwise keep the bytes of deleted rows."""
    db.execute("VACUUM")
    db.execute("PRAGMA busy_timeout = 5000")
    if db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
        raise StoreError(
            "The rows are deleted, but another program is reading their old bytes. Run the purge again."
        )


def sessions_named(db: Database, part: str) -> list[str]:
    return [name for (name,) in db.execute(_SQL["named"], (part,))]


def expire(db: Database, history: float, texts: float) -> int:
    """Deletes sessions older than `history` and sent texts older than `texts`. Returns how many sessions."""
    old = db.execute(_SQL["old_sessions"], (history,)).fetchall()
    for (row,) in old:
        forget_session(db, row)
    _run(db, "expire", {"history": history, "texts": texts})
    return len(old)


def unexpire(db: Database, history: float) -> None:
    """Marks expired sessions from `history` on as unread, where their transcripts are still there."""
    _run(db, "unexpire", {"history": history})


def _run(db: Database, name: str, values: dict[str, object]) -> None:
    for statement in statements(_SQL[name]):
        db.execute(statement, values)


def _without(text: str, choice: Choice) -> str:
    """`text` without the lines that have the chosen text, or empty if that spans several lines."""
    rest = "\n".join(line for line in text.split("\n") if not choice.holds(line))
    return "" if choice.holds(rest) else rest


@cache
def _spellings(text: str) -> set[str]:
    forms = (text, *(json.dumps(text, ensure_ascii=escaped)[1:-1] for escaped in (False, True)))
    return {form.casefold() for form in forms}
