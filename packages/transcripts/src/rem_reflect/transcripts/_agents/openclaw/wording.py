"""Removes the text that OpenClaw adds around prompts and tool output."""

import re
from collections.abc import Iterator

from ..._decoding import arguments
from ..._enclosed import without_blocks

_METADATA = re.compile(
    r"(?P<label>[^\n]{1,120})(?:\(untrusted[^\n)]{0,60}\):|⟦openclaw:ctx⟧)\n"
    r"```json\n(?P<json>(?:(?!```)[^\n]*+\n)*+)```\s*+"
)
# A block of context that is not JSON, such as a chat's history, ends at an empty line.
_PLAIN_CONTEXT = re.compile(r"[^\n]{1,200}⟦openclaw:ctx⟧\n(?:[^\n]++\n?)*+\s*+")
_HISTORY_MARKS = (
    "[Chat messages since your last reply - for context]",
    "[Recent chat messages - for context]",
)
_CURRENT_MARK = "[Current message - respond to this]"
_SENT_AT = re.compile(r"\[[^\]\n]{0,120}\d{4}-\d\d-\d\d[ T]\d\d:\d\d[^\]\n]{0,30}\] ")
_EXIT_NOTE = re.compile(r"\(Command exited with code (-?\d{1,9})\)\Z")
_NOT_THE_OWNERS = (
    "[cron:",
    "[Subagent Context]",
    "[System Message]",
    "[OpenClaw heartbeat",
    "[OpenClaw session ",
    "[Malformed diagnostic JSON redacted]",
    "Read HEARTBEAT.md",
    "A new session was started via",
    "Pre-compaction memory flush",
    "A scheduled reminder has been triggered",
    "A scheduled cron event was triggered",
    "An async command you ran earlier",
    "An async command completion event",
    'A background task "',
    'A subagent task "',
    "[Inter-session message]",
    "[Internal task completion event]",
    "[Queued announce messages",
    "OpenClaw runtime context",
    "You are running a boot check",
    "Before accepting the previous final answer, apply this revision request",
)
# A timer's prompt can be any text, but ends with the time.
_TIMERS_CLOCK = re.compile(r"\nCurrent time: [^\n]*\d:\d\d[^\n]*(?:\nReference UTC: [^\n]*)?\Z")
# Events since the last turn, such as a command's end, are put before the next message.
_EVENTS = re.compile(r"System(?: \(untrusted\))?: \[[^\n]*+\s*+(?:System(?: \(untrusted\))?:[^\n]*+\s*+)*+")
_ADDED = {
    "<<<BEGIN_OPENCLAW_INTERNAL_CONTEXT>>>": "<<<END_OPENCLAW_INTERNAL_CONTEXT>>>",
    '<file name="': "</file>",
}
_SCRIPT = re.compile(r"\s*(?://|/\* |(?:const|var) |let \w+ =|return |await |try ?\{|for \((?:const|let) )")


def unwrapped(text: str) -> str:
    """The message without the sender's details, others' lines and the time, which a channel puts before it."""
    text = without_blocks(text, _ADDED)
    if any(mark in text for mark in _HISTORY_MARKS):
        # Others can write the mark too, so the last one counts.
        _, marked, current = text.rpartition(_CURRENT_MARK)
        text = current.strip() if marked else ""
    start = max((block.end() for block in _context_blocks(text)), default=0)
    stamp = _SENT_AT.match(text, start)
    return text[stamp.end() if stamp else start :]


def details(text: str, label: str) -> dict[str, object]:
    """The JSON of the block with this label before the message, or nothing."""
    for block in _context_blocks(without_blocks(text, _ADDED)):
        if block.re is _METADATA and block["label"].startswith(label):
            return arguments(block["json"]) or {}
    return {}


def _context_blocks(text: str) -> Iterator[re.Match[str]]:
    start = 0
    while (
        block := _EVENTS.match(text, start)
        or _METADATA.match(text, start)
        or _PLAIN_CONTEXT.match(text, start)
    ):
        yield block
        start = block.end()


def is_owners(text: str) -> bool:
    return bool(text) and not text.startswith(_NOT_THE_OWNERS) and not _TIMERS_CLOCK.search(text[-300:])


def is_script(given: dict[str, object]) -> bool:
    """Whether the input of `exec` is Code Mode's JavaScript, which may also be given as `command`."""
    return "code" in given or "language" in given or bool(_SCRIPT.match(str(given.get("command"))))


def split_exit_note(output: str) -> tuple[str, int | None]:
    note = _EXIT_NOTE.search(output, max(0, len(output) - 60))
    return (output[: note.start()].rstrip(), int(note[1])) if note else (output, None)
