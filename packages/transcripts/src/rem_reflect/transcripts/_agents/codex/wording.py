"""Recognises Codex's fixed phrases, to tell a call's target and how it ended."""

import re
import shlex

from msgspec import Struct

from ..._decoding import text_of, try_decode
from ..._events import Denier, Outcome
from . import records
from .records import Item

_SHELLS = frozenset({"bash", "sh", "zsh", "dash", "fish", "pwsh", "powershell", "cmd"})
_SCRIPT_FLAGS = frozenset({"-c", "-lc", "-ic", "-lic", "-command", "/c"})
_PATCHED = re.compile(r"^\*\*\* (?:Add|Update|Delete) File: (.+)", re.MULTILINE)
_HEADERS = ("Chunk ID: ", "Wall time: ", "Exit code: ", "Command: ", "Process ")
_EXITED = re.compile(r"^(?:Process exited with code|Exit code:) (-?\d{1,10})$", re.MULTILINE)
_RUNNING = re.compile(r"^Process running with session ID (\d{1,10})$", re.MULTILINE)
_SANDBOXED = re.compile(r"exit code: (-?\d{1,10}), stdout: ")
_HOOK_BLOCK = re.compile(r"(?:Command|Tool call) blocked by PreToolUse hook: ")
_BY_OWNER = ("patch rejected by user", "exec command rejected by user", "rejected by user")
_NO_APPROVER = ("approval request failed", "approval policy", "approval required", "approval settings")
_ERRORS = (
    "apply_patch verification failed",
    "exec_command failed",
    "execution error:",
    "failed in sandbox",
    "failed to parse function arguments",
    "tool call error:",
    "unsupported call:",
    "unsupported custom tool call:",
    "write_stdin failed",
)
_READERS = frozenset({"cat", "sed", "head", "nl", "bat", "less", "type", "Get-Content"})


class CallResult(Struct, frozen=True, gc=False):
    outcome: Outcome
    output: str = ""
    exit_code: int | None = None
    denier: Denier | None = None
    process: str | None = None
    """The command is still running under this id."""


def command_line(command: list[str] | str | None) -> str:
    """The command as a person would type it, without the shell that Codex wraps it in."""
    if not isinstance(command, list):
        return command or ""
    if len(command) >= 3 and command[-2].lower() in _SCRIPT_FLAGS:
        program = command[0].replace("\\", "/").rpartition("/")[2].lower().removesuffix(".exe")
        if program in _SHELLS:
            return command[-1]
    return shlex.join(command)


def patched_path(patch: str) -> str:
    found = _PATCHED.search(patch)
    return found[1].strip() if found else ""


def skills_read(command: str) -> list[str]:
    """The folders of the skills whose SKILL.md the command prints."""
    folders = []
    for part in re.split(r"[;&|\n]", command.replace("\\", "/")):
        words = [word.strip("'\"") for word in part.split()]
        if words and words[0] in _READERS and "-i" not in words and ">" not in part.replace("2>", ""):
            paths = [word for word in words if word.endswith("/SKILL.md") and "*" not in word]
            folders += [path.removesuffix("/SKILL.md") for path in paths]
    return folders


def refusal(text: str) -> CallResult | None:
    """The result of a call that was denied, blocked or interrupted. None if `text` is ordinary output."""
    if lead := _HOOK_BLOCK.match(text):
        return CallResult("blocked", text[lead.end() :])
    if text.startswith(_BY_OWNER):
        return CallResult("denied", denier="owner")
    if text.startswith("aborted by user") or text == "aborted":
        return CallResult("interrupted")
    if text.startswith("exec_command failed") and "Rejected(" in text:
        reason = text.partition("Rejected(")[2].removesuffix(')" }').strip('\\"')
    elif text.startswith("patch rejected: "):
        reason = text
    else:
        return None
    if reason.startswith(_BY_OWNER):
        return CallResult("denied", denier="owner")
    return CallResult(
        "denied", reason, denier="no-approver" if any(s in reason for s in _NO_APPROVER) else "rule"
    )


def printed(text: str) -> CallResult | None:
    """The result of a command whose output is JSON, or None."""
    if not text.startswith("{") or not (result := try_decode(records.PRINTED, text)):
        return None
    code = result.metadata.exit_code if result.metadata else result.exit_code
    if code is None:
        return (
            None
            if result.session_id is None
            else CallResult("ok", result.output, process=str(result.session_id))
        )
    return CallResult("failed" if code else "ok", result.output, code)


def ending(text: str) -> CallResult:
    """How a direct call ended, by its output."""
    if text.startswith(_HEADERS):
        head, found, body = text.partition("\nOutput:")
        if found:
            body = body.removeprefix("\n")
            if exited := _EXITED.search(head):
                return CallResult("failed" if int(exited[1]) else "ok", body, int(exited[1]))
            running = _RUNNING.search(head)
            return refusal(body) or CallResult("ok", body, process=running[1] if running else None)
    if text.startswith("failed in sandbox") and (sandboxed := _SANDBOXED.search(text)):
        streams = text[sandboxed.end() :].split(", stderr: ", 1)
        return CallResult("failed", "\n".join(filter(None, streams)), int(sandboxed[1]))
    return printed(text) or refusal(text) or CallResult("failed" if text.startswith(_ERRORS) else "ok", text)


def item_ending(item: Item) -> CallResult:
    if item.status == "declined":
        reason = text_of(item.stderr) or text_of(item.aggregated_output)
        if any(phrase in reason for phrase in _NO_APPROVER):
            return CallResult("denied", reason, denier="no-approver")
        return CallResult("denied", denier="owner")
    failed = item.status == "failed" or item.success is False or bool(item.exit_code)
    output = text_of(item.aggregated_output) or text_of(item.stderr)
    if result := try_decode(records.MCP_RESULT, item.result):
        result = try_decode(records.MCP_RESULT, result.ok) or result
        failed = failed or bool(result.is_error) or result.error is not None
        output = result.error or text_of(result.content)
    return CallResult("failed" if failed else "ok", output, item.exit_code)
