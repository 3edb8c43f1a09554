"""Cursor's hooks. They run in `~/.cursor`, and the first chat of a window gets no session start."""

import json

from .._model import Request
from ._fields import command_in, text_at
from ._file_tools import file_edits, skill_read

EVENTS = {
    "session-start": "sessionStart",
    "prompt": "beforeSubmitPrompt",
    "before-tool": "preToolUse",
    "after-tool": "postToolUse",
    "tool-failed": "postToolUseFailure",
    "stop": "stop",
}
CAP = 10_000
ALWAYS_ANSWERS_JSON = True
NEEDS_FOLDER_NOTED = True
size = len
# Cursor submits a follow-up as the user's message. By this mark, the hooks and the reader know it for ours.
_MARK = "[rem-reflect]"
_EDIT_TOOLS = ("Write", "StrReplace", "Edit", "Delete", "ApplyPatch", "EditNotebook")


def request(payload: dict[str, object]) -> Request:
    roots = payload.get("workspace_roots")
    root = roots[0] if isinstance(roots, list) and roots and isinstance(roots[0], str) else ""
    tool, given = text_at(payload, "tool_name"), payload.get("tool_input")
    folder = (_shell_folder(payload) if tool == "Shell" else "") or root
    # `loop_count` runs over the whole conversation, so it cannot say whether this turn was sent back.
    return Request(
        session=text_at(payload, "conversation_id") or text_at(payload, "session_id"),
        # On Windows a root is written as /c:/folder.
        cwd=folder[1:] if folder[:1] == "/" and folder[2:3] == ":" else folder,
        prompt=text_at(payload, "prompt"),
        tool=tool,
        command=command_in(payload),
        # The output is JSON inside a string.
        output=text_at(payload, "error_message") or text_at(payload, "tool_output").replace('\\"', '"'),
        failed=True if "error_message" in payload or _exit_code(payload) else None,
        may_open=True,
        silent=payload.get("is_interrupt") is True or text_at(payload, "prompt").startswith(_MARK),
        other_tool=tool not in ("Shell", ""),
        edits=file_edits(given) if tool in _EDIT_TOOLS else (),
        skill=skill_read(given) if tool in ("Read", "ReadFile") else "",
        call=text_at(payload, "tool_use_id"),
        interrupted=text_at(payload, "status") in ("aborted", "error"),
    )


def _shell_folder(payload: dict[str, object]) -> str:
    """The folder that a shell call names in full, or "" if it names none."""
    given = payload.get("tool_input")
    named = (text_at(given, "working_directory"), text_at(given, "cwd"))
    return next((folder for folder in named if folder[:1] == "/" or folder[1:2] == ":"), "")


def _exit_code(payload: dict[str, object]) -> object:
    try:
        output = json.loads(text_at(payload, "tool_output"))
    except ValueError:
        return None
    return output.get("exitCode") if isinstance(output, dict) else None


def answer(event: str, text: str) -> str:
    if event == "stop" and text:
        return json.dumps({"followup_message": text if text.startswith(_MARK) else f"{_MARK} {text}"})
    return json.dumps({"additional_context": text} if text else {})


def refusal(reason: str) -> str:
    # Some versions pass only `user_message` on to the model.
    return json.dumps({"permission": "deny", "user_message": reason, "agent_message": reason})
