"""Reads Cursor's older plain-text transcripts.

A line that is exactly `user:` or `assistant:` opens a block, and only the next such line or the end of the
file closes it. An open block is left unread, because a reader's memory may hold no text.
"""

import re

import msgspec

from ..._formats import Reading, State
from .conversation import Conversation

_LINE = re.compile(rb"[^\n]*\n|[^\n]+")
_ARGUMENT = re.compile(r"(?: {2}|\t)([A-Za-z_-][\w-]{0,60})(?:: ?|=)(.*)")
_CALL = "[Tool call]"
_MARKS = (_CALL, "[Tool result]", "[Thinking]")

_Lines = list[tuple[int, str]]


def read(data: bytes, state: State, name: str, whole: bool, final: bool) -> Reading:
    conversation = Conversation(state.memory, name, whole)
    consumed, lines, unknown = _take_blocks(conversation, data, state.lines, final)
    memory = msgspec.json.encode(conversation.memory).decode()
    after = State(state.offset + consumed, lines, unknown=state.unknown + unknown, memory=memory)
    return Reading(conversation.events, after)


def _take_blocks(conversation: Conversation, data: bytes, lines: int, final: bool) -> tuple[int, int, int]:
    """Reads the closed blocks.

    Returns the bytes consumed, the lines so far, and the lines outside any block.
    """
    consumed, offset, unknown, quoting = 0, 0, 0, False
    role = ""
    body: _Lines = []
    number = lines
    for raw in _LINE.findall(data):
        if not (final or raw.endswith(b"\n")):
            break
        text = raw.decode("utf-8-sig", "replace").rstrip("\r\n")
        if text in ("user:", "assistant:") and not quoting:
            unknown += _block(conversation, role, body)
            consumed, lines, role, body = offset, number, text, []
        else:
            body.append((number + 1, text))
            if role == "user:" and "user_query>" in text:
                # What the owner pastes can hold such a line too.
                quoting = text.rfind("<user_query>") > text.rfind("</user_query>")
        offset, number = offset + len(raw), number + 1
    if final:
        return offset, number, unknown + _block(conversation, role, body)
    return consumed, lines, unknown


def _block(conversation: Conversation, role: str, body: _Lines) -> int:
    """Reads one block. Returns the number of lines that belong to no role."""
    if not role:
        return sum(bool(text.strip()) for _, text in body)
    if role == "assistant:":
        starts = [index for index, (_, text) in enumerate(body) if not index or text.startswith(_MARKS)]
        for start, end in zip(starts, [*starts[1:], len(body)], strict=False):
            _section(conversation, body[start:end])
    elif body:
        line = next((number for number, text in body if "<user_query>" in text), body[0][0])
        conversation.user("\n".join(text for _, text in body), line)
    return 0


def _section(conversation: Conversation, section: _Lines) -> None:
    line, first = section[0]
    texts = [text for _, text in section]
    if first.startswith(_CALL):
        conversation.call(first.removeprefix(_CALL).strip(), _arguments(texts[1:]), line)
        return
    if first.startswith(_MARKS):
        # Prose resumes after the first empty line.
        texts = texts[texts.index("") :] if "" in texts else []
    conversation.assistant("\n".join(texts), line)


def _arguments(texts: list[str]) -> dict[str, object]:
    """A call's arguments. Each is an indented `key: value`, and a value's further lines are not indented."""
    values: dict[str, list[str]] = {}
    current: list[str] = []
    for text in texts:
        if (found := _ARGUMENT.match(text)) and found[1] not in values:
            current = values[found[1]] = [found[2]]
        else:
            current.append(text)
    return {name: "\n".join(value).strip() for name, value in values.items()}
