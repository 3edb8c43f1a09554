"""Lists the tool calls in a transcript file, for `verify`.

It shares no code with the readers, on purpose: a fault of theirs must not be repeated here.
"""

import json
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from .chat_sources import ChatSource
from .line_files import LineFile
from .sources import Source


class RawCall(NamedTuple):
    line: int
    identity: int
    """The same for a call and for a fork's copy of it."""


def _in_blocks(record: object) -> Iterator[object]:
    """Claude Code, pi, omp and OpenClaw put calls in a message's blocks, and a copy keeps its time."""
    match record:
        case {"message": {"model": "<synthetic>"}}:
            pass
        case {"type": "assistant" | "message", "message": {"content": list(blocks)}, **rest}:
            for index, block in enumerate(blocks):
                match block:
                    case {"type": "tool_use" | "toolCall", **call}:
                        yield rest.get("timestamp"), index, call


def _in_payload(record: object) -> Iterator[object]:
    """Codex gives each call a record, and a copy a new time. A script may make no call, so is left out."""
    match record:
        case {"type": "response_item", "payload": {"type": "custom_tool_call", "name": "exec"}}:
            pass
        case {"type": "response_item", "payload": {"type": "function_call" | "custom_tool_call", **call}}:
            yield call.get("call_id"), call.get("arguments"), call.get("input")


def _in_tool_requests(record: object) -> Iterator[object]:
    """Copilot CLI lists a response's calls in its record, and a copy keeps the record's id."""
    match record:
        case {"type": "assistant.message", "data": {"toolRequests": list(calls)}, **rest}:
            for index, call in enumerate(calls):
                yield rest.get("id"), index, call


def _in_tool_calls(record: object) -> Iterator[object]:
    """Gemini CLI lists a reply's calls, and writes the reply again as they end."""
    match record:
        case {"type": "gemini", "id": reply, "toolCalls": list(calls)}:
            yield from ((reply, index) for index in range(len(calls)))


_FINDERS: dict[str, Callable[[object], Iterator[object]]] = {
    "claude-code": _in_blocks,
    "codex": _in_payload,
    "copilot": _in_tool_requests,
    "gemini": _in_tool_calls,
    "gemini-json": _in_tool_calls,
    "pi": _in_blocks,
    "omp": _in_blocks,
    "openclaw": _in_blocks,
}


def _starts_with_copies(header: object) -> bool:
    """Whether this is the header of a Codex fork, whose copied calls are left out even with no parent."""
    match header:
        case {"type": "session_meta", "payload": dict(fields)}:
            return bool(fields.get("forked_from_id") or fields.get("subagent_history_start_ordinal"))
    return False


def _parsed(text: bytes) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _records(file: LineFile) -> Iterator[object]:
    """The record of each line or, in a file that is one JSON object, each of its messages."""
    if not file.path.endswith(".json"):
        return map(_parsed, file.lines())
    match _parsed(b"".join(file.lines())):
        case {"messages": list(messages)}:
            return iter(messages)
    return iter(())


def raw_calls(source: Source, lines: int) -> Iterator[RawCall]:
    """The calls in the source's first `lines` lines. Databases, Cursor and Codex's forks give none."""
    file = source.inner if isinstance(source, ChatSource) else source
    if not isinstance(file, LineFile) or file.format not in _FINDERS:
        return
    for number, record in enumerate(islice(_records(file), lines), 1):
        if number == 1 and _starts_with_copies(record):
            return
        for call in _FINDERS[file.format](record):
            yield RawCall(number, hash((file.agent, repr(call))))
