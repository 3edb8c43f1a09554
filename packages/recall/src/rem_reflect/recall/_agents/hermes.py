"""Hermes's shell hooks. One event comes before every turn, and says whether it is the first."""

import json

from .._model import Chat, Request
from ._fields import text_at
from ._file_tools import file_edits

EVENTS = {
    "session-start": "pre_llm_call",
    "prompt": "pre_llm_call",
    "before-tool": "pre_tool_call",
    "after-tool": "post_tool_call",
    # Only a plugin can add to a result. Ours sends what a shell hook would get.
    "tool-failed": "transform_tool_result",
    "stop": "pre_verify",
}
CAP = 10_000
ALWAYS_ANSWERS_JSON = False
NEEDS_FOLDER_NOTED = False
size = len
# Plugins add platforms, so any other is taken for a chat.
_LOCAL = ("", "cli", "tui", "desktop", "acp", "local")


def request(payload: dict[str, object]) -> Request:
    extra, tool, given = payload.get("extra"), text_at(payload, "tool_name"), payload.get("tool_input")
    result = _result(extra)
    platform, task = text_at(extra, "platform"), text_at(extra, "task_id")
    # A call made by an `execute_code` script names only its task, which in the CLI has the session's id.
    session = text_at(payload, "session_id") or task
    return Request(
        session=session,
        cwd=_working_folder(payload),
        prompt=text_at(extra, "user_message"),
        tool=tool,
        command=text_at(payload, "tool_input", "command"),
        output=text_at(result, "output") or text_at(result, "error"),
        failed=bool(result.get("exit_code") or result.get("error")) if result else None,
        may_open=isinstance(extra, dict) and extra.get("is_first_turn") is True,
        # A subagent names only its own session. Its tool calls name no platform, but a task of this form.
        subagent=session if platform == "subagent" or task.startswith("sa-") else "",
        chat=chat_on(platform, str(extra.get("sender_id") or "")) if isinstance(extra, dict) else None,
        continued=isinstance(extra, dict) and bool(extra.get("attempt")),
        other_tool=tool not in ("terminal", ""),
        edits=file_edits(given) if tool in ("write_file", "patch") else (),
        skill=_skill(given) if tool == "skill_view" else "",
        call=text_at(extra, "tool_call_id"),
        interrupted=text_at(extra, "status") == "cancelled",
    )


def _result(extra: object) -> dict[str, object]:
    """A tool's result, or {} if there is none. It is JSON in a string, and a warning may follow it."""
    text = text_at(extra, "result")
    try:
        result = json.JSONDecoder().raw_decode(text)[0]
    except ValueError:
        return {"error": text} if text_at(extra, "status") not in ("", "ok") else {}
    return result if isinstance(result, dict) else {}


def _skill(given: object) -> str:
    """The skill that a `skill_view` loads. With `file_path` it reads only one of the skill's other files."""
    return "" if text_at(given, "file_path") else text_at(given, "name").rpartition("/")[2]


def chat_on(platform: str, sender: str) -> Chat | None:
    if platform in _LOCAL and not sender:
        return None
    if platform == "cron":
        # A job's answer may be posted to any chat.
        return Chat()
    return Chat(platform, sender, direct=None if sender else True)


def _working_folder(payload: dict[str, object]) -> str:
    """The folder that a `terminal` call names, or else the session's."""
    cwd = text_at(payload, "cwd")
    if not (workdir := text_at(payload, "tool_input", "workdir")):
        return cwd
    from rem_reflect.shell import folder_after

    return folder_after(cwd, workdir) or cwd


def answer(event: str, text: str) -> str:
    if not text:
        return ""
    return refusal(text) if event == "stop" else json.dumps({"context": text})


def refusal(reason: str) -> str:
    return json.dumps({"decision": "block", "reason": reason})
