"""Reads Claude Code's `history.jsonl`: what the owner typed, kept after the transcripts are deleted.

Pasted text shows as a placeholder, which stays: a paste is seldom the owner's own words.
"""

from datetime import UTC, datetime

from msgspec import Struct
from msgspec.json import Decoder

from ..._decoding import Stamp, decode, digest, remember, seconds, try_decode
from ..._events import Event, Prompt, SessionInfo
from .wording import is_built_in, slash_command


class _Entry(Struct, gc=False, rename="camel"):
    display: str | None = None
    timestamp: Stamp = None
    project: str | None = None
    session_id: str | None = None


class _Memory(Struct, omit_defaults=True):
    described: dict[str, bool] = {}


_ENTRY = Decoder(_Entry)
_MEMORY = Decoder(_Memory)


class Reader:
    def __init__(self, memory: str, name: str, whole: bool) -> None:
        self.memory = try_decode(_MEMORY, memory or "{}") or _Memory()
        self.events: list[Event] = []

    def take(self, data: bytes | memoryview, line: int) -> bool:
        entry = decode(_ENTRY, data)
        if entry.display is None:
            return False
        text = entry.display.strip()
        if not text or text.startswith("!") or is_built_in(slash_command(text) or ""):
            return True
        at = seconds(entry.timestamp)
        session = entry.session_id or f"history-{digest(entry.project or '')}-{_day(at)}"
        if session not in self.memory.described:
            remember(self.memory.described, session, True, 32)
            self.events.append(SessionInfo(session, cwd=entry.project or None))
        # The file can be trimmed, so a line number would not name a prompt for long.
        key = "history:" + digest(f"{session} {at or line}") + digest(text)
        self.events.append(Prompt(session, key, line, at, text, "history"))
        return True


def _day(at: float | None) -> str:
    return "undated" if at is None else datetime.fromtimestamp(at, UTC).date().isoformat()
