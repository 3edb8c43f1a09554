"""Claude Code's hooks."""

import json

from .._model import Request
from ._fields import command_in, text_at, text_in

EVENTS = {
    "session-start": "SessionStart",
    "prompt": "UserPromptSubmit",
    "before-tool": "PreToolUse",
    "tool-failed": "PostToolUseFailure",
    "stop": "Stop",
}
CAP = 10_000
ALWAYS_ANSWERS_JSON = False
NEEDS_FOLDER_NOTED = False
size = len
# The prompt hook also fires for notices and timers. `sdk` may be a person in an editor.
_MACHINE_SOURCES = ("system", "loop_wakeup", "schedule_wakeup", "poll_event")


def request(payload: dict[str, object]) -> Request:
    return Request(
        session=text_at(payload, "session_id"),
        cwd=text_at(payload, "cwd"),
        prompt=text_at(payload, "prompt"),
        transcript=text_at(payload, "transcript_path"),
        source=text_at(payload, "source"),
        tool=text_at(payload, "tool_name"),
        command=command_in(payload),
        output=text_at(payload, "error") or text_in(payload.get("tool_response")),
        failed=True if "error" in payload else None,
        silent=_is_silent(payload),
        continued=payload.get("stop_hook_active") is True,
    )


def _is_silent(payload: dict[str, object]) -> bool:
    # Cursor runs Claude Code's hooks as well as its own.
    return (
        "cursor_version" in payload
        or payload.get("is_interrupt") is True
        or text_at(payload, "source") in _MACHINE_SOURCES
        or text_at(payload, "prompt").startswith("<task-notification>")
    )


def answer(event: str, text: str) -> str:
    return another_turn(text) if event == "stop" else context(EVENTS[event], text)


def another_turn(reason: str) -> str:
    """The answer to a Stop hook that makes the agent continue, with `reason` as its instruction."""
    return json.dumps({"decision": "block", "reason": reason}) if reason else ""


def context(their_event: str, text: str) -> str:
    """The answer that adds `text` to the agent's context."""
    output = {"hookEventName": their_event, "additionalContext": text}
    return json.dumps({"hookSpecificOutput": output}) if text else ""


def refusal(reason: str) -> str:
    output = {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": reason}
    return json.dumps({"hookSpecificOutput": output})
