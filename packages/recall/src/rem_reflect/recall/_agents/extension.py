"""pi, omp and OpenClaw load an extension of ours, so we chose this format ourselves."""

import json

from .._model import Request
from ._fields import text_at
from ._file_tools import file_edits, skill_read

EVENTS = {
    name: name for name in ("session-start", "prompt", "before-tool", "after-tool", "tool-failed", "stop")
}
CAP = 10_000
ALWAYS_ANSWERS_JSON = False
NEEDS_FOLDER_NOTED = False
size = len


def request(payload: dict[str, object]) -> Request:
    # An extension written by 0.1.0 names no kind, and reports only shell calls.
    kind, given = text_at(payload, "kind") or "commands", payload.get("input")
    return Request(
        session=text_at(payload, "session_id"),
        cwd=text_at(payload, "cwd"),
        prompt=text_at(payload, "prompt"),
        source=text_at(payload, "source"),
        tool=text_at(payload, "tool"),
        command=text_at(payload, "command"),
        output=text_at(payload, "output"),
        failed=_failed(payload),
        may_open=True,
        continued=payload.get("continued") is True,
        other_tool=kind != "commands",
        edits=file_edits(given) if kind == "edits" else (),
        skill=skill_read(given) if kind == "skills" else "",
        call=text_at(payload, "call"),
        subagent=text_at(payload, "subagent"),
    )


def _failed(payload: dict[str, object]) -> bool | None:
    """Whether the call failed, or None if this is no result. Only a failed command's output is sent."""
    if "failed" in payload:
        return payload["failed"] is True
    return True if "output" in payload else None


def answer(event: str, text: str) -> str:
    return json.dumps({"context": text} if text else {})


def refusal(reason: str) -> str:
    return json.dumps({"block": reason})
