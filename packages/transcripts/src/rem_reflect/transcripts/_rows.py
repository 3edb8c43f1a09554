"""Hands the rows of one session in a database to the format's reader."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal, TypeAlias

import msgspec

from ._agents import ROW_FORMAT_FOLDERS, row_reader
from ._decoding import UNREADABLE
from ._formats import Columns, Reading, State
from ._turns import with_closing_words

if TYPE_CHECKING:
    RowFormat: TypeAlias = str
else:
    RowFormat = Literal[tuple(ROW_FORMAT_FOLDERS)]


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
    reader = row_reader(format)(state.memory, session, whole)
    offset, lines, bad, unknown = state.offset, state.lines, state.bad, state.unknown
    for line, row in rows:
        if line < offset:
            continue
        offset, lines = line + 1, lines + 1
        try:
            if not reader.take_row(row, line):
                unknown += 1
        except UNREADABLE:
            bad += 1
    memory = msgspec.json.encode(reader.memory).decode()
    reading = Reading(reader.events, State(offset, lines, bad, unknown, memory=memory))
    return with_closing_words(reading, state.turn, whole)
