"""Claude Code's hooks."""

import json

from .._model import Request
from ._fields import text_at

EVENTS = {"session-start": "SessionStart", "prompt": "UserPromptSubmit", "stop": "Stop"}


def request(payload: dict[str, object]) -> Request:
    # Cursor runs Claude Code's hooks as well as its own.
    silent = "cursor_version" in payload
    return Request(
        session=text_at(payload, "session_id"),
        cwd=text_at(payload, "cwd"),
        prompt=text_at(payload, "prompt"),
        transcript=text_at(payload, "transcript_path"),
        silent=silent,
    )


def answer(event: str, text: str) -> str:
    output = {"hookEventName": EVENTS[event], "additionalContext": text}
    return json.dumps({"hookSpecificOutput": output}) if text else ""


def size(text: str) -> int:
    return len(text)
