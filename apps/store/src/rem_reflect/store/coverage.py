"""Finds what the store is missing, by comparing it with a temporary store that read every source again."""

import sqlite3
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing

from msgspec import Struct

from rem_reflect.mining import SourceYield

from . import database, events, reply_floor
from .database import Database, transaction
from .queries import beside

_SQL = beside(__file__)
_DETAIL = {"prompts": "via", "calls": "outcome"}


class Gap(Struct, frozen=True):
    agent: str
    name: str
    path: str
    read_to_end: bool
    missing: dict[str, int]
    """How many rows of each table the store lacks; `results` are calls that lack their ending."""


class CallsHeld(Struct, frozen=True):
    lines: int
    """How many of the source's lines were read."""
    skipped: bool
    """It has a session that is not to be counted."""
    by_line: Counter[int]


class _Cursor(Struct, frozen=True):
    id: int
    path: str
    stamp: str
    gone: bool
    offset: int


def yields(db: Database) -> Iterator[SourceYield]:
    """What was read from each source, the newest source first."""
    return (SourceYield(*row) for row in db.execute(_SQL["yields"]))


def throwaway() -> Database:
    """An empty store in SQLite's own temporary file, which leaves no text behind if the process dies."""
    fresh = sqlite3.connect("", isolation_level=None)
    with tempfile.TemporaryDirectory() as folder, closing(database.connect(folder)) as empty:
        empty.backup(fresh)
    return fresh


def gaps(db: Database, fresh: Database) -> list[Gap]:
    """The sources of which `db` holds less than `fresh`.

    `db` must have collected after `fresh` did, so that a source that grew in between is not a gap.
    """
    if (floor := reply_floor.get(db)) is not None:
        reply_floor.drop_below(fresh, floor)
    ours, theirs = _cursors(db), _cursors(fresh)
    pairs = {cursor.id: (cursor, ours.get(key)) for key, cursor in theirs.items()}
    missing = _missing(db, fresh, pairs)
    found = []
    for (agent, name), cursor in sorted(theirs.items()):
        own = ours.get((agent, name))
        if own and own.gone:
            continue
        at_end = own is not None and (own.stamp != cursor.stamp or own.offset >= cursor.offset)
        if missing[cursor.id] or not at_end:
            found.append(Gap(agent, name, cursor.path, at_end, dict(missing[cursor.id])))
    return found


def calls_held(db: Database) -> dict[tuple[str, str], CallsHeld]:
    """The calls stored from each source, by its agent and name."""
    by_line: dict[int, Counter[int]] = defaultdict(Counter)
    for source, line, calls in db.execute(_SQL["call_lines"]):
        by_line[source][line] = calls
    return {
        (agent, name): CallsHeld(lines, bool(skipped), by_line[source])
        for source, agent, name, lines, skipped in db.execute(_SQL["sources_read"])
    }


def rewind(db: Database, sources: Iterable[Gap]) -> None:
    """Makes the next collect read these sources from the start. Rows stay, unless their session is gone."""
    with transaction(db):
        ours = _cursors(db)
        ids = [(own.id,) for gap in sources if (own := ours.get((gap.agent, gap.name)))]
        db.executemany(_SQL["rewind"], ids)
        for table in events.EVENT_TABLES:
            db.executemany(_SQL["drop_orphans"].format(table=table), ids)


def _cursors(db: Database) -> dict[tuple[str, str], _Cursor]:
    return {(agent, name): _Cursor(*rest) for agent, name, *rest in db.execute(_SQL["cursors"])}


def _missing(
    db: Database, fresh: Database, pairs: dict[int, tuple[_Cursor, _Cursor | None]]
) -> dict[int, Counter[str]]:
    """For each source, how many rows of each table `fresh` has and `db` lacks."""
    missing: dict[int, Counter[str]] = defaultdict(Counter)
    skipped, typed = set(db.execute(_SQL["skipped"])), []
    for table in events.EVENT_TABLES:
        parts = {"table": table, "detail": _DETAIL.get(table, "NULL")}
        lookup = _SQL["stored_row"].format(**parts)
        for key, source, agent, session, detail in fresh.execute(_SQL["fresh_rows"].format(**parts)):
            cursor, own = pairs[source]
            if own is None or (agent, session) in skipped:
                continue
            if stored := db.execute(lookup, (key,)).fetchone():
                if detail and stored == (own.id, None):
                    missing[source]["results"] += 1
            elif detail == "history":
                typed.append((source, key, own.id, agent, session))
            # What was appended meanwhile may have taken a prompt back.
            elif table != "prompts" or own.stamp == cursor.stamp:
                missing[source][table] += 1
    for source in _not_copies(db, fresh, typed) if typed else ():
        missing[source]["prompts"] += 1
    return missing


def _not_copies(db: Database, fresh: Database, typed: list[tuple[int, int, int, str, str]]) -> list[int]:
    """The source of each history-file prompt that is really missing, and not a copy of a stored one.

    Only `db` knows the transcripts that have been deleted. So the prompts are added to it, its rule for
    dropping copies is run, and all of that is rolled back.
    """
    db.execute("BEGIN IMMEDIATE")
    try:
        added = set()
        for _, key, source, agent, session in typed:
            row = fresh.execute(_SQL["typed_prompt"], (key,)).fetchone()
            if db.execute(_SQL["try_prompt"], (key, source, *row, agent, session)).rowcount:
                added.add(key)
        events.drop_history_copies(db)
        copies = {key for key in added if not db.execute(_SQL["has_prompt"], (key,)).fetchone()}
        return [source for source, key, *_ in typed if key not in copies]
    finally:
        db.rollback()
