"""pi, omp and OpenClaw load an extension of ours, so we chose this format ourselves."""

import json

from .._model import Request
from ._fields import text_at

EVENTS = {name: name for name in ("session-start", "prompt", "before-tool", "tool-failed")}
CAP = 10_000
ALWAYS_ANSWERS_JSON = False
NEEDS_FOLDER_NOTED = False
size = len


def request(payload: dict[str, object]) -> Request:
    return Request(
        session=text_at(payload, "session_id"),
        cwd=text_at(payload, "cwd"),
        prompt=text_at(payload, "prompt"),
        source=text_at(payload, "source"),
        command=text_at(payload, "command"),
        output=text_at(payload, "output"),
        failed=True,
        may_open=True,
    )


def answer(event: str, text: str) -> str:
    return json.dumps({"context": text} if text else {})


def refusal(reason: str) -> str:
    return json.dumps({"block": reason})
