"""Cuts bytes into records and hands each to the format's reader.

A record is the JSON object that starts a line. It is read as soon as it is complete, with or without
its newline; anything after it on that line makes the line count as bad. So the events never depend on
where the bytes were split. A lone CR before a record ends a line too.
"""

import json
import re
from collections.abc import Callable

import msgspec

from ._decoding import UNREADABLE, seconds, try_decode
from ._formats import FileFormat, NewReader, Reader, Reading, State

_OPENING = re.compile(rb"(?:\xef\xbb\xbf)?[ \t\r]*(?=\{)")
_STAMP = re.compile(rb'"timestamp": ?(?:"([0-9TZ:.+ -]{10,40})"|([0-9]{9,14})[.,}])')
_FIELDS = msgspec.json.Decoder(dict[str, msgspec.Raw])
_PADDING = b" \t\r\xef\xbb\xbf"


def _first_timestamp(head: bytes) -> float | None:
    """The first valid `timestamp` field. A search finds it even in a first line that is longer than `head`."""
    stamps = (seconds(found[1].decode() if found[1] else float(found[2])) for found in _STAMP.finditer(head))
    return next((at for at in stamps if at is not None), None)


def json_lines(
    new_reader: NewReader, started_at: Callable[[bytes], float | None] = _first_timestamp
) -> FileFormat:
    """The format of a file with one JSON record on each line."""

    def read(data: bytes, state: State, name: str, whole: bool, final: bool) -> Reading:
        if b"\r" in data:
            data = data.replace(b"\r{", b"\n{")
        return _read(new_reader(state.memory, name, whole), data, state)

    return FileFormat(read, started_at)


def _read(reader: Reader, data: bytes, state: State) -> Reading:
    start, lines, bad, unknown, mid_line = 0, state.lines, state.bad, state.unknown, state.mid_line
    if mid_line and (end := data.find(b"\n")) >= 0:
        if data[:end].strip(_PADDING):
            bad += 1
        start, mid_line = end + 1, False
    view, take = memoryview(data), reader.take
    while (end := data.find(b"\n", start)) >= 0:
        lines += 1
        try:
            if not (take(view[start:end], lines) or _retry_in_lower_case(reader, data[start:end], lines)):
                unknown += 1
        except UNREADABLE:
            known, is_valid = _read_damaged_line(reader, data[start:end], lines)
            unknown += 0 if known else 1
            bad += 0 if is_valid else 1
        start = end + 1
    if not mid_line and (length := _record_length(data[start:])):
        lines += 1
        known, is_valid = _read_damaged_line(reader, data[start : start + length], lines)
        unknown += 0 if known else 1
        bad += 0 if is_valid else 1
        start, mid_line = start + length, True
    memory = msgspec.json.encode(reader.memory).decode()
    return Reading(reader.events, State(state.offset + start, lines, bad, unknown, mid_line, memory))


def _read_damaged_line(reader: Reader, text: bytes, line: int) -> tuple[bool, bool]:
    """Reads the record that starts `text`.

    Returns whether its type was known, and whether the line was valid.
    """
    length = _record_length(text)
    try:
        known = (
            not length
            or reader.take(text[:length], line)
            or _retry_in_lower_case(reader, text[:length], line)
        )
    except UNREADABLE:
        return True, False
    return known, not text[length:].strip(_PADDING)


def _retry_in_lower_case(reader: Reader, record: bytes, line: int) -> bool:
    """Reads a record again with its type in lower case and without spaces.

    Returns whether that type is known.
    """
    fields = try_decode(_FIELDS, record) or {}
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
