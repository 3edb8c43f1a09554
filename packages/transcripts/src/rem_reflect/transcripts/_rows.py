"""Hands the rows of one session in a database to the format's reader."""

from collections.abc import Iterable, Mapping
from importlib import import_module
from typing import Literal, Protocol, TypeAlias

import msgspec
from msgspec import Struct

from ._decoding import UNREADABLE
from ._events import Event
from ._reading import Reading, State

RowFormat: TypeAlias = Literal["hermes", "openclaw"]
Columns: TypeAlias = Mapping[str, object]

ONE_SHOT_MARK = "[sno-oneshot]"
ONE_SHOT = "our own one-shot call"

_READERS: dict[RowFormat, str] = {"hermes": "._hermes", "openclaw": "._openclaw"}


class RowReader(Protocol):
    """What each format's module offers as `RowReader(memory, session, whole)`."""

    events: list[Event]

    @property
    def memory(self) -> Struct: ...

    def take_row(self, row: Columns, line: int) -> bool:
        """Appends a row's events. False for an unknown type; raises one of UNREADABLE for a bad one."""


def read_rows(
    format: RowFormat,
    session: Columns,
    rows: Iterable[tuple[int, Columns]],
    state: State = State(),  # noqa: B008 (frozen)
    *,
    whole: bool = False,
) -> Reading:
    """Reads a session's `(id, columns)` pairs in order of id. `state.offset` is the first id not yet read.

    `session` is the session's own row. A column that is missing reads as NULL.
    """
    reader: RowReader = import_module(_READERS[format], __package__).RowReader(state.memory, session, whole)
    offset, lines, bad, unknown = state.offset, state.lines, state.bad, state.unknown
    for line, row in rows:
        if line < offset:
            continue
        offset, lines = line + 1, lines + 1
        try:
            unknown += not reader.take_row(row, line)
        except UNREADABLE:
            bad += 1
    memory = msgspec.json.encode(reader.memory).decode()
    return Reading(reader.events, State(offset, lines, bad, unknown, memory=memory))


def text_in(columns: Columns, name: str) -> str:
    """SQLite lets any column hold any type."""
    value = columns.get(name)
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return value if isinstance(value, str) else ""


def number_in(columns: Columns, name: str) -> float | None:
    value = columns.get(name)
    return value if isinstance(value, int | float) and abs(value) < 2**50 else None
