"""Gemini CLI's hooks. They give a call no id, and a subagent's calls look like the main agent's."""

import json
from zlib import crc32

from .._model import Request
from . import claude_code
from ._fields import command_in, text_at
from ._file_tools import file_edits

EVENTS = {
    "session-start": "SessionStart",
    "prompt": "BeforeAgent",
    "before-tool": "BeforeTool",
    "after-tool": "AfterTool",
    "tool-failed": "AfterTool",
    "stop": "AfterAgent",
}
CAP = 10_000
ALWAYS_ANSWERS_JSON = False
NEEDS_FOLDER_NOTED = False
size = len
# The reason for a send-back returns as the user's message. By this mark, the hooks and the reader know it.
_MARK = "[rem-reflect]"
_SHELL = "run_shell_command"
_EDIT_TOOLS = ("write_file", "replace")
_FOOTERS = ("Exit Code: ", "Signal: ", "Background PIDs: ", "Process Group PGID: ", "</untrusted_context>")


def request(payload: dict[str, object]) -> Request:
    tool, given = text_at(payload, "tool_name"), payload.get("tool_input")
    prompt = _typed(text_at(payload, "prompt"))
    error = text_at(payload, "tool_response", "error", "message")
    output = text_at(payload, "tool_response", "llmContent")
    failed = bool(error) or (tool == _SHELL and _ended_badly(output))
    interrupted = tool == _SHELL and output.startswith("Command was cancelled by user")
    return Request(
        session=text_at(payload, "session_id"),
        cwd=_working_folder(payload),
        prompt=prompt,
        transcript=text_at(payload, "transcript_path"),
        source=text_at(payload, "source"),
        tool=tool,
        command=command_in(payload),
        output=error or output,
        failed=failed if "tool_response" in payload else None,
        silent=interrupted or prompt.startswith(_MARK),
        continued=payload.get("stop_hook_active") is True,
        other_tool=tool not in (_SHELL, ""),
        edits=file_edits(given) if tool in _EDIT_TOOLS else (),
        skill=text_at(given, "name") if tool == "activate_skill" else "",
        call=_call_id(payload) if tool else "",
        like_calls_share_id=True,
        interrupted=interrupted,
    )


def _call_id(payload: dict[str, object]) -> str:
    """An id made from the call's input, by which its result finds it.

    An edit is noted only with its result. Its id adds the time, so that a repeat that fails undoes nothing.
    """
    tool = text_at(payload, "tool_name")
    moment = text_at(payload, "timestamp") if tool in _EDIT_TOOLS else ""
    return f"{tool}-{crc32(json.dumps([payload.get('tool_input'), moment], sort_keys=True).encode()):08x}"


def _typed(prompt: str) -> str:
    """The prompt without the opening block that is put before it, and the files that `@` puts after it."""
    if prompt.startswith("<hook_context>"):
        prompt = prompt.partition("</hook_context>")[2]
    return prompt.partition("\n--- Content from referenced ")[0].strip()


def _ended_badly(output: str) -> bool:
    """Whether the last lines of a shell's result give a signal or an exit code other than 0."""
    if output.startswith("Command was automatically cancelled"):
        return True
    for line in reversed(output.rstrip().split("\n")):
        if not line.startswith(_FOOTERS):
            break
        name, _, value = line.partition(": ")
        if name in ("Exit Code", "Signal") and value not in ("0", "(none)"):
            return True
    return False


def _working_folder(payload: dict[str, object]) -> str:
    """The folder that a shell call names, or else the session's."""
    cwd, named = text_at(payload, "cwd"), text_at(payload, "tool_input", "dir_path")
    if not named or payload.get("tool_name") != _SHELL:
        return cwd
    from rem_reflect.shell import folder_after

    return folder_after(cwd, named) or cwd


def answer(event: str, text: str) -> str:
    if event == "stop" and text:
        return refusal(text if text.startswith(_MARK) else f"{_MARK} {text}")
    return claude_code.context(EVENTS[event], text)


def refusal(reason: str) -> str:
    return json.dumps({"decision": "deny", "reason": reason})
