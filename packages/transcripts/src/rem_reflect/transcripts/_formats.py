"""What an agent's folder must offer, and what reading returns."""

from collections.abc import Callable, Mapping
from typing import Protocol, TypeAlias

from msgspec import Struct

from ._events import Event

Columns: TypeAlias = Mapping[str, object]


class Turn(Struct, frozen=True, omit_defaults=True):
    """The turn that the agent is in."""

    session: str = ""
    key: str = ""
    """Of the prompt, question or plan that began it."""
    chat_message: str = ""
    number: int = 0
    """How often the agent has started again since, unprompted."""
    replied: bool = False
    """Its last act was prose."""


class State(Struct, frozen=True):
    """Where reading stopped. It survives a round trip through JSON and holds no transcript text."""

    offset: int = 0
    """Bytes consumed."""
    lines: int = 0
    bad: int = 0
    """Lines that could not be read."""
    unknown: int = 0
    """Records of a type that is neither read nor known to be ignorable."""
    mid_line: bool = False
    """The last record was read before its newline arrived."""
    memory: str = ""
    """What the format's reader must remember between calls, as JSON."""
    turn: Turn = Turn()


class Reading(Struct, frozen=True):
    events: list[Event]
    state: State


class Reader(Protocol):
    """Turns the lines of one JSON Lines format into events."""

    events: list[Event]

    @property
    def memory(self) -> Struct: ...

    def take(self, record: bytes | memoryview, line: int) -> bool:
        """Appends a record's events. False for an unknown type; raises one of UNREADABLE for a bad one."""


class RowReader(Protocol):
    """Turns the rows of one session in a database into events."""

    events: list[Event]

    @property
    def memory(self) -> Struct: ...

    def take_row(self, row: Columns, line: int) -> bool:
        """Appends a row's events. False for an unknown type; raises one of UNREADABLE for a bad one."""


NewReader: TypeAlias = Callable[[str, str, bool], Reader]
"""Takes `State.memory`, the file's name, and `whole`."""
NewRowReader: TypeAlias = Callable[[str, Columns, bool], RowReader]
"""Takes `State.memory`, the session's own row, and `whole`."""


class FileFormat(Struct, frozen=True):
    read: Callable[[bytes, State, str, bool, bool], Reading]
    """Takes `data`, `state`, `name`, `whole` and `final`, as the public `read` does."""
    started_at: Callable[[bytes], float | None]
