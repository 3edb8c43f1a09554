"""Cursor's hooks. They run in `~/.cursor`, and the first chat of a window gets no session start."""

import json

from .._model import Request
from ._fields import command_in, text_at

EVENTS = {
    "session-start": "sessionStart",
    "prompt": "beforeSubmitPrompt",
    "tool-failed": "postToolUseFailure",
}
CAP = 10_000
ALWAYS_ANSWERS_JSON = True
NEEDS_FOLDER_NOTED = True
size = len


def request(payload: dict[str, object]) -> Request:
    roots = payload.get("workspace_roots")
    root = roots[0] if isinstance(roots, list) and roots and isinstance(roots[0], str) else ""
    return Request(
        session=text_at(payload, "conversation_id") or text_at(payload, "session_id"),
        # On Windows a root is written as /c:/folder.
        cwd=root[1:] if root[:1] == "/" and root[2:3] == ":" else root,
        prompt=text_at(payload, "prompt"),
        tool=text_at(payload, "tool_name"),
        command=command_in(payload),
        # The output is JSON inside a string.
        output=text_at(payload, "error_message") or text_at(payload, "tool_output").replace('\\"', '"'),
        failed=True if "error_message" in payload else None,
        may_open=True,
        silent=payload.get("is_interrupt") is True,
    )


def answer(event: str, text: str) -> str:
    return json.dumps({"additional_context": text} if text else {})
