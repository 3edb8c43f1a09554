"""How far each source has been read."""

from collections.abc import Iterable

import msgspec
from msgspec import Struct

from rem_reflect.transcripts import State

from .database import Database
from .queries import beside

_SQL = beside(__file__)


class Listed(Struct, frozen=True):
    """A source that the store has seen. `stamp` changes when its content does."""

    id: int
    agent: str
    name: str
    path: str
    stamp: str
    gone: bool
    reader: str


class Cursor(Struct, frozen=True):
    source: int
    fingerprint: str
    state: State
    events: int
    reader: str
    """The way in which the source was read."""


def listed(db: Database) -> dict[tuple[str, str], Listed]:
    """Every known source, by agent and name."""
    return {(row[1], row[2]): Listed(*row) for row in db.execute(_SQL["all"])}


def open_source(db: Database, agent: str, name: str, path: str) -> Cursor:
    """The source's cursor. A new source is added, with a cursor at its start."""
    db.execute(_SQL["open"], (agent, name, path))
    source, fingerprint, state, events, reader = db.execute(_SQL["one"], (agent, name)).fetchone()
    return Cursor(
        source, fingerprint, msgspec.json.decode(state, type=State) if state else State(), events, reader
    )


def save(db: Database, cursor: Cursor, stamp: str) -> None:
    state = cursor.state
    counts = (state.lines, state.bad, state.unknown, cursor.events)
    encoded = msgspec.json.encode(state)
    db.execute(
        _SQL["save"],
        (stamp, cursor.fingerprint, encoded, *counts, cursor.reader, cursor.source),
    )


def mark_gone(db: Database, sources: Iterable[int]) -> None:
    db.executemany(_SQL["mark_gone"], ((source,) for source in sources))
