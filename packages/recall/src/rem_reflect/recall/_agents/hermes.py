"""Hermes's shell hooks. One event comes before every turn, and says whether it is the first."""

import json

from .._model import Chat, Request
from ._fields import text_at

EVENTS = {"session-start": "pre_llm_call", "prompt": "pre_llm_call", "before-tool": "pre_tool_call"}
CAP = 10_000
ALWAYS_ANSWERS_JSON = False
NEEDS_FOLDER_NOTED = False
size = len
# Plugins add platforms, so any other is taken for a chat.
_LOCAL = ("", "cli", "tui", "desktop", "acp", "local")


def request(payload: dict[str, object]) -> Request:
    extra = payload.get("extra")
    return Request(
        session=text_at(payload, "session_id"),
        cwd=_working_folder(payload),
        prompt=text_at(extra, "user_message"),
        tool=text_at(payload, "tool_name"),
        command=text_at(payload, "tool_input", "command"),
        may_open=isinstance(extra, dict) and extra.get("is_first_turn") is True,
        silent=text_at(extra, "platform") == "subagent",
        chat=_chat(extra) if isinstance(extra, dict) else None,
    )


def _chat(extra: dict[str, object]) -> Chat | None:
    platform, sender = text_at(extra, "platform"), str(extra.get("sender_id") or "")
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
    return json.dumps({"context": text}) if text else ""


def refusal(reason: str) -> str:
    return json.dumps({"decision": "block", "reason": reason})
