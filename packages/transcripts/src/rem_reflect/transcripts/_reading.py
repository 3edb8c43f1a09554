"""Cuts bytes into records and hands each to the format's reader.

A record is the JSON object that starts a line. It is read as soon as it is complete, with or without
its newline; anything after it on that line makes the line count as bad. So the events never depend on
where the bytes were split.
"""

import json
import re
from importlib import import_module
from typing import Literal, Protocol, TypeAlias

import msgspec
from msgspec import Struct

from ._decoding import UNREADABLE, attempt, seconds
from ._events import Event

Format: TypeAlias = Literal[
    "claude-code", "claude-history", "codex", "cursor", "cursor-text", "pi", "omp", "openclaw"
]

# Imported on first use, so that a hook loads only its own agent's reader.
_READERS: dict[Format, str] = {
    "claude-code": "._claude",
    "claude-history": "._claude_history",
    "codex": "._codex",
    "cursor": "._cursor",
    "pi": "._pi",
    "omp": "._pi",
    "openclaw": "._openclaw",
}
_OPENING = re.compile(rb"(?:\xef\xbb\xbf)?[ \t\r]*(?=\{)")
_STAMP = re.compile(rb'"timestamp": ?(?:"([0-9TZ:.+ -]{10,40})"|([0-9]{9,14})[.,}])')
_FIELDS = msgspec.json.Decoder(dict[str, msgspec.Raw])
_PADDING = b" \t\r\xef\xbb\xbf"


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
    """Private to the reader."""


class Reading(Struct, frozen=True):
    events: list[Event]
    state: State


class Reader(Protocol):
    """What each format's module offers as `Reader(memory, name, whole)`."""

    events: list[Event]

    @property
    def memory(self) -> Struct: ...

    def take(self, record: bytes | memoryview, line: int) -> bool:
        """Appends a record's events. False for an unknown type; raises one of UNREADABLE for a bad one."""


def read(
    format: Format,
    data: bytes,
    state: State = State(),  # noqa: B008 (frozen)
    *,
    name: str = "",
    whole: bool = False,
    final: bool = False,
) -> Reading:
    """Reads `data`, a file's bytes from `state.offset` on. A torn last line is left for the next call.

    `name` is the file's stem. `whole` adds replies, every call's arguments and all successful output.
    Cursor's files name nothing themselves: give `<slug>/<id>` or `<slug>/<parent id>/subagents/<id>`.
    `final` says that the file ends here, which "cursor-text" needs to read its last block.
    """
    name = name.encode(errors="replace").decode()
    if format == "cursor-text":
        return _read_blocks(data, state, name, whole, final)
    reader: Reader = import_module(_READERS[format], __package__).Reader(state.memory, name, whole)
    start, lines, bad, unknown, mid_line = 0, state.lines, state.bad, state.unknown, state.mid_line
    if mid_line and (end := data.find(b"\n")) >= 0:
        bad += bool(data[:end].strip(_PADDING))
        start, mid_line = end + 1, False
    view, take = memoryview(data), reader.take
    while (end := data.find(b"\n", start)) >= 0:
        lines += 1
        try:
            unknown += not (take(view[start:end], lines) or _take_recased(reader, data[start:end], lines))
        except UNREADABLE:
            known, sound = _salvage(reader, data[start:end], lines)
            unknown += not known
            bad += not sound
        start = end + 1
    if not mid_line and (length := _record_length(data[start:])):
        lines += 1
        known, sound = _salvage(reader, data[start : start + length], lines)
        unknown += not known
        bad += not sound
        start, mid_line = start + length, True
    memory = msgspec.json.encode(reader.memory).decode()
    return Reading(reader.events, State(state.offset + start, lines, bad, unknown, mid_line, memory))


def _read_blocks(data: bytes, state: State, name: str, whole: bool, final: bool) -> Reading:
    from ._cursor_conversation import Conversation
    from ._cursor_text import take_blocks

    conversation = Conversation(state.memory, name, whole)
    consumed, lines, unknown = take_blocks(conversation, data, state.lines, final)
    memory = msgspec.json.encode(conversation.memory).decode()
    after = State(state.offset + consumed, lines, unknown=state.unknown + unknown, memory=memory)
    return Reading(conversation.events, after)


def _salvage(reader: Reader, text: bytes, line: int) -> tuple[bool, bool]:
    """Reads the record that starts `text`. Says whether its type was known and whether the line was sound."""
    length = _record_length(text)
    try:
        known = not length or reader.take(text[:length], line) or _take_recased(reader, text[:length], line)
    except UNREADABLE:
        return True, False
    return known, not text[length:].strip(_PADDING)


def _take_recased(reader: Reader, record: bytes, line: int) -> bool:
    """A record of an unknown type, tried again if that type is only a known one in another letter case."""
    fields = attempt(_FIELDS, record) or {}
    given = bytes(fields.get("type", b""))
    if given == (usual := given.lower().replace(b" ", b"")):
        return False
    return reader.take(msgspec.json.encode(fields | {"type": msgspec.Raw(usual)}), line)


def _record_length(text: bytes) -> int:
    """Where the JSON object that starts `text` ends; 0 if there is no complete one."""
    opening = _OPENING.match(text)
    if not opening:
        return 0
    try:
        # Latin-1 makes each byte one character, so the index is a byte offset.
        return json.JSONDecoder().raw_decode(text.decode("latin-1"), opening.end())[1]
    except (ValueError, RecursionError):
        return 0


def started_at(format: Format, head: bytes) -> float | None:
    """A sort key from a file's first bytes that puts a parent before its fork, where that can be told.

    It is the first timestamp in file order, not the earliest: a fork's own records can precede its copies.
    A search finds it in a first line that is longer than `head`. Only Cursor has no field for it.
    """
    if format in ("cursor", "cursor-text"):
        from ._cursor_wording import sent_at

        return sent_at(head.decode(errors="replace"))
    stamps = (seconds(found[1].decode() if found[1] else float(found[2])) for found in _STAMP.finditer(head))
    return next((at for at in stamps if at is not None), None)
