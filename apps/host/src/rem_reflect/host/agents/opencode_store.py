"""The sessions in OpenCode's database.

OpenCode inserts a reply when it starts and updates it in place. So reading resumes only after finished
messages, and a session that was read in the middle of a reply is read again from its start.
"""

from collections.abc import Iterator, Mapping
from functools import cached_property
from hashlib import blake2b

from msgspec import Struct

from rem_reflect.transcripts import Reading, State, read_rows

from ..databases import ColumnsOrNull, ForeignDatabase, Row, queries

AGENT = "opencode"
# A guess, for progress bars and for choosing the longer of two copies; measuring would read every row.
_ESTIMATED_MESSAGE_BYTES = 4000
_MESSAGES_PER_READING = 200


class Session(Struct, frozen=True, dict=True):
    """A `Source` whose lines are the session's messages, numbered from 1."""

    name: str
    stamp: str
    size: int
    database: ForeignDatabase
    sql: Mapping[str, str]
    table: str
    columns: Row
    agent: str = AGENT
    is_transcript: bool = True
    is_slow: bool = False

    @property
    def path(self) -> str:
        return str(self.database.path)

    @cached_property
    def _messages(self) -> list[Row]:
        """Listed once, before any is read, so that one which finishes meanwhile still counts as unfinished."""
        messages = self.database.rows(self.sql[f"list of {self.table}"], session=self.name)
        # A prompt's parts are inserted after its message, so one that is last may not have them all.
        if messages and messages[-1]["role"] == "user":
            messages[-1]["unfinished"] = True
        return messages

    def age(self) -> tuple[float, float]:
        created = self.columns["time_created"]
        started = created / 1000 if isinstance(created, int | float) else 0.0
        return started, started

    def fingerprint(self, state: State) -> str:
        read = self._messages[: state.lines]
        if any(message["unfinished"] for message in read):
            return ""
        return blake2b(repr([message["id"] for message in read]).encode(), digest_size=12).hexdigest()

    def read(self, state: State, *, whole: bool = False) -> Iterator[Reading]:
        numbered = list(enumerate(self._messages, 1))[state.lines :]
        for start in range(0, len(numbered) or 1, _MESSAGES_PER_READING):
            chunk = numbered[start : start + _MESSAGES_PER_READING]
            rows = ((line, self._row(message["id"])) for line, message in chunk)
            reading = read_rows(AGENT, self.columns, rows, state, whole=whole)
            yield reading
            state = reading.state

    def _row(self, message: str) -> Row:
        """The message with its parts. One that was deleted since the listing is empty."""
        found = self.database.rows(self.sql[f"row of {self.table}"], message=message)
        if not found:
            return {}
        if self.table == "session_message":
            return found[0]
        parts = self.database.rows(self.sql["parts"], message=message)
        return found[0] | {"parts": [str(part["data"]) for part in parts]}


def sessions(database: ForeignDatabase) -> Iterator[Session]:
    """Each session that has messages. Some releases write one to both tables, and then `message` is read."""
    newer = database.columns("session_message")
    present = ColumnsOrNull(database.columns("session") | newer)
    sql = {name: text.format_map(present) for name, text in queries(AGENT).items()}
    tables = ("session_message", "message") if newer else ("message",)
    sizes = {
        row["session_id"]: (table, row) for table in tables for row in database.rows(sql[f"sizes of {table}"])
    }
    for row in database.rows(sql["sessions"]):
        if row["id"] in sizes:
            table, size = sizes[row["id"]]
            stamp = " ".join(map(str, size.values()))
            yield Session(
                row["id"], stamp, size["messages"] * _ESTIMATED_MESSAGE_BYTES, database, sql, table, row
            )
