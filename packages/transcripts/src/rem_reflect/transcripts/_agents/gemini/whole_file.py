"""Reads the older sessions, each of which is one JSON object that was written anew with every message."""

import msgspec

from ..._decoding import UNREADABLE, decode
from ..._formats import FileFormat, Reading, State
from . import reader, records


def format_like(log: FileFormat) -> FileFormat:
    """The older format. It has its timestamps in the same fields as the log."""
    return FileFormat(_read, log.started_at)


def _read(data: bytes, state: State, name: str, whole: bool, final: bool) -> Reading:
    """Nothing until the file has ended. An event's `line` is the number of its message."""
    if not final:
        return Reading([], state)
    if not data.strip():
        return Reading([], msgspec.structs.replace(state, offset=state.offset + len(data)))
    session, end = reader.Reader(state.memory, name, whole), state.offset + len(data)
    try:
        header = decode(records.RECORD, data)
    except UNREADABLE:
        return Reading([], State(end, lines=1, bad=1))
    if not header.session_id:
        return Reading([], State(end, lines=1, unknown=1))
    session.open(header)
    bad = unknown = 0
    for number, message in enumerate(header.messages, 1):
        try:
            if not session.take(bytes(message), number):
                unknown += 1
        except UNREADABLE:
            bad += 1
    memory = msgspec.json.encode(session.memory).decode()
    return Reading(session.events, State(end, len(header.messages), bad, unknown, memory=memory))
