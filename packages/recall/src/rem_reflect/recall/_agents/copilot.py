"""GitHub Copilot CLI's hooks, in their camelCase form. A subagent fires the prompt hook with its task."""

import json
from binascii import crc32

from .._blocks import MARK
from .._model import FileEdit, Request
from ._fields import text_at, text_in
from ._file_tools import file_edits

EVENTS = {
    "session-start": "sessionStart",
    "prompt": "userPromptSubmitted",
    "before-tool": "preToolUse",
    "after-tool": "postToolUse",
    "tool-failed": "postToolUseFailure",
    "stop": "agentStop",
}
CAP = 10_000
ALWAYS_ANSWERS_JSON = False
NEEDS_FOLDER_NOTED = False
_SHELLS = ("bash", "powershell")
_EDIT_TOOLS = ("create", "edit", "apply_patch", "str_replace_editor")


def size(text: str) -> int:
    return len(text.encode(errors="replace"))


def request(payload: dict[str, object]) -> Request:
    tool, given, subagent = text_at(payload, "toolName"), _arguments(payload), text_at(payload, "agentId")
    output = text_at(payload, "error") or text_at(payload, "toolResult", "textResultForLlm")
    session = text_at(payload, "sessionId") or text_at(payload, "session_id")
    return Request(
        session=text_at(payload, "parentAgentId") or session,
        cwd=text_at(payload, "cwd"),
        prompt=text_at(payload, "prompt"),
        transcript=text_at(payload, "transcriptPath"),
        # A resumed session has lost what the start hook told it, as a compacted one has.
        source="compact" if payload.get("source") == "resume" else text_at(payload, "source"),
        tool=tool,
        command=text_at(given, "command") if tool in _SHELLS else text_in(given),
        output=output,
        failed="error" in payload or (tool in _SHELLS and _exited_badly(output)) if output else None,
        may_open=bool(subagent),
        # Our own send-back arrives as a prompt.
        silent=text_at(payload, "prompt").startswith(MARK),
        continued=payload.get("stop_hook_active") is True,
        other_tool=tool not in (*_SHELLS, ""),
        edits=_edits(given) if tool in _EDIT_TOOLS else (),
        skill=text_at(given, "skill") if tool == "skill" else "",
        # It gives no id, so a result is paired with its call by what was asked.
        call=f"{crc32(json.dumps([subagent, tool, given], sort_keys=True).encode()):08x}" if tool else "",
        like_calls_share_id=True,
        subagent=subagent,
    )


def _arguments(payload: dict[str, object]) -> object:
    """The tool's input: an object, or the text of a patch. Older versions send the object as JSON in a string."""
    given = payload.get("toolArgs")
    try:
        return json.loads(given) if isinstance(given, str) else given
    except ValueError:
        return given


def _exited_badly(output: str) -> bool:
    """Whether a shell's last line, such as `<shellId: 1 completed with exit code 2>`, gives a code other than 0."""
    last = output.rstrip().rpartition("\n")[2]
    return last.startswith("<") and " with exit code " in last and not last.endswith(" 0>")


def _edits(given: object) -> tuple[FileEdit, ...]:
    if not (path := text_at(given, "path")):
        return file_edits(given)
    if text_at(given, "command") == "view":
        return ()
    if content := text_at(given, "file_text"):
        return (FileEdit(path, content, whole=True),)
    return (FileEdit(path, text_at(given, "new_str"), text_at(given, "old_str")),)


def answer(event: str, text: str) -> str:
    if not text:
        return ""
    if event == "stop":
        return json.dumps(
            {"decision": "block", "reason": text if text.startswith(MARK) else f"{MARK} {text}"}
        )
    return json.dumps({"additionalContext": text})


def refusal(reason: str) -> str:
    return json.dumps({"permissionDecision": "deny", "permissionDecisionReason": reason})
