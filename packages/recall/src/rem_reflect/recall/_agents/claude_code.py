"""Claude Code's hooks."""

import json

from .._model import Request
from ._fields import text_at

EVENTS = {"session-start": "SessionStart", "prompt": "UserPromptSubmit"}


def request(payload: dict[str, object]) -> Request:
    # Cursor runs Claude Code's hooks as well as its own.
    silent = "cursor_version" in payload
    return Request(
        text_at(payload, "session_id"), text_at(payload, "cwd"), text_at(payload, "prompt"), silent
    )


def answer(event: str, text: str) -> str:
    output = {"hookEventName": EVENTS[event], "additionalContext": text}
    return json.dumps({"hookSpecificOutput": output}) if text else ""


def size(text: str) -> int:
    return len(text)
