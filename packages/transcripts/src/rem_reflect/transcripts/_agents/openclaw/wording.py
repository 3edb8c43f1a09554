"""Removes the text that OpenClaw adds around prompts and tool output."""

import re

_METADATA = re.compile(r"[^\n]{1,80}\(untrusted[^\n)]{0,60}\):\n```json\n(?:(?!```)[^\n]*+\n)*+```\s*+")
_SENT_AT = re.compile(r"\[[^\]\n]{0,120}\d{4}-\d\d-\d\d[ T]\d\d:\d\d[^\]\n]{0,30}\] ")
_EXIT_NOTE = re.compile(r"\(Command exited with code (-?\d{1,9})\)\Z")
_NOT_THE_OWNERS = (
    "[cron:",
    "[Subagent Context]",
    "[System Message]",
    "[OpenClaw heartbeat",
    "[Malformed diagnostic JSON redacted]",
    "Read HEARTBEAT.md",
    "A new session was started via",
    "Pre-compaction memory flush",
)


def unwrapped(text: str) -> str:
    """The message without the sender's details and the time, which a chat channel puts before it."""
    text, start = text.strip(), 0
    while block := _METADATA.match(text, start):
        start = block.end()
    stamp = _SENT_AT.match(text, start)
    return text[stamp.end() if stamp else start :]


def is_owners(text: str) -> bool:
    return bool(text) and not text.startswith(_NOT_THE_OWNERS)


def split_exit_note(output: str) -> tuple[str, int | None]:
    note = _EXIT_NOTE.search(output, max(0, len(output) - 60))
    return (output[: note.start()].rstrip(), int(note[1])) if note else (output, None)
