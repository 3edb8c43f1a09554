"""Claude Code's hooks."""

import json

from .._model import FileEdit, Request
from ._edits import patch_edits
from ._fields import command_in, text_at, text_in

EVENTS = {
    "session-start": "SessionStart",
    "subagent-start": "SubagentStart",
    "prompt": "UserPromptSubmit",
    "before-tool": "PreToolUse",
    "after-tool": "PostToolUse",
    "tool-failed": "PostToolUseFailure",
    "stop": "Stop",
}
CAP = 10_000
ALWAYS_ANSWERS_JSON = False
NEEDS_FOLDER_NOTED = False
size = len
# The prompt hook also fires for notices and timers. `sdk` may be a person in an editor.
_MACHINE_SOURCES = ("system", "loop_wakeup", "schedule_wakeup", "poll_event")
_SHELLS = ("Bash", "PowerShell", "Monitor", "")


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
        other_tool=text_at(payload, "tool_name") not in _SHELLS,
        edits=_edits(text_at(payload, "tool_name"), payload.get("tool_input")),
        skill=text_at(payload, "tool_input", "skill") if payload.get("tool_name") == "Skill" else "",
        call=text_at(payload, "tool_use_id"),
        subagent=text_at(payload, "agent_id"),
        interrupted=payload.get("is_interrupt") is True,
    )


def _edits(tool: str, given: object) -> tuple[FileEdit, ...]:
    if tool == "apply_patch":
        return patch_edits(text_at(given, "command"))
    path = text_at(given, "file_path") or text_at(given, "notebook_path")
    if not path or not isinstance(given, dict):
        return ()
    if tool in ("Write", "NotebookEdit"):
        return (FileEdit(path, text_at(given, "content") or text_at(given, "new_source"), whole=True),)
    if tool in ("Edit", "MultiEdit"):
        changes = given["edits"] if isinstance(given.get("edits"), list) else [given]
        new, old = (
            "\n".join(text_at(each, side) for each in changes) for side in ("new_string", "old_string")
        )
        return (FileEdit(path, new, old),)
    return ()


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
