"""Reads sessions from an agent's SQLite database, while the agent may be writing to it."""

import sqlite3
import weakref
from collections.abc import Callable, Iterator, Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import Any, TypeAlias

from msgspec import Struct

from rem_reflect.transcripts import Reading, RowFormat, State, read_rows

from .sources import Unreadable

Row: TypeAlias = dict[str, Any]

_BUSY_SECONDS = 2.0
_ROWS_PER_QUERY = 200


@cache
def queries(agent: str) -> dict[str, str]:
    """The SQL in `agents/<agent>.sql`, by name."""
    text = (Path(__file__).parent / "agents" / f"{agent}.sql").read_text("utf-8")
    return {name: sql for name, _, sql in (part.partition("\n") for part in text.split("-- name: ")[1:])}


class ForeignDatabase:
    """A read-only connection to another program's database.

    It is not opened as immutable, because recent rows may be only in the WAL. It is not copied, because it
    may hold logins. Each query is fetched whole, so no lock is held between queries.
    """

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self._lock_error = ""

    @cached_property
    def _connection(self) -> sqlite3.Connection:
        address = f"{self.path.as_uri()}?mode=ro"
        connection = sqlite3.connect(address, uri=True, timeout=_BUSY_SECONDS, check_same_thread=False)
        connection.text_factory = lambda text: text.decode(errors="replace")
        connection.row_factory = sqlite3.Row
        weakref.finalize(self, connection.close)
        return connection

    def rows(self, sql: str, **values: object) -> list[Row]:
        # After one timeout, fail at once: waiting again for every session would stall the run.
        if self._lock_error:
            raise Unreadable(self._lock_error)
        try:
            return [dict(row) for row in self._connection.execute(sql, values)]
        except sqlite3.Error as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY:
                self._lock_error = str(error)
            raise Unreadable(str(error)) from error

    def columns(self, table: str) -> set[str]:
        return {row["name"] for row in self.rows("SELECT name FROM pragma_table_info(:name)", name=table)}


class ColumnsOrNull(dict[str, str]):
    """Fills in a query's `{column}` with that column, or with NULL where this release has none."""

    def __init__(self, columns: set[str]) -> None:
        super().__init__({name: name for name in columns})

    def __missing__(self, name: str) -> str:
        return "NULL"


class DatabaseSession(Struct, frozen=True):
    """A `Source` for one session in a database."""

    agent: RowFormat
    name: str
    stamp: str
    size: int
    started: float
    database: ForeignDatabase
    sql: Mapping[str, str]
    """`rows` pages through the session by `line`; `read_so_far` summarises the rows before an offset."""
    id: str
    columns: Row
    revision: str
    """Changes when rows that were already read are changed in place."""
    unpack: Callable[[Row], Row] = dict
    is_transcript: bool = True
    is_slow: bool = False

    @property
    def path(self) -> str:
        return str(self.database.path)

    def age(self) -> tuple[float, float]:
        return self.started, self.started

    def fingerprint(self, state: State) -> str:
        [summary] = self.database.rows(self.sql["read_so_far"], session=self.id, offset=state.offset)
        return " ".join(map(str, (self.revision, *summary.values())))

    def read(self, state: State, *, whole: bool = False) -> Iterator[Reading]:
        while True:
            rows = self.database.rows(
                self.sql["rows"], session=self.id, offset=state.offset, limit=_ROWS_PER_QUERY
            )
            numbered = ((row["line"], self.unpack(row)) for row in rows)
            reading = read_rows(self.agent, self.columns, numbered, state, whole=whole)
            yield reading
            if len(rows) < _ROWS_PER_QUERY:
                return
            state = reading.state
