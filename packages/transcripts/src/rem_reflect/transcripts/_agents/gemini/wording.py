"""Recognises Gemini CLI's fixed phrases, to tell what the owner typed and how a call ended."""

import re

from ..._enclosed import without_blocks
from ..._events import Denier, Outcome

CANCELLED = ("Request cancelled.", "[The previous response was interrupted before it completed.]")
"""The messages that mark where the owner cut a turn short."""
PLAN_REJECTED = "Plan rejected. User feedback: "

_HOOKS_TEXT = {"<hook_context>": "</hook_context>"}
_ATTACHMENTS = re.compile(r"--- Content from referenced (?:files|context) ---")
_NOT_THE_OWNER = (
    "<session_context>",
    "<state_snapshot>",
    "This is the Gemini CLI. We are setting up the context",
    "Here is the user's editor context as a JSON object",
    "Here is a summary of changes in the user's editor context",
    "I ran the following shell command:",
    "System: ",
    "[Function Response: ",
    # A hook's reason for sending the agent back is stored as the user's message.
    "[rem-reflect]",
)
_KEEP_GOING = "Please continue."
_UNTRUSTED = ("<untrusted_context>\n", "\n</untrusted_context>")
_FOOTER = re.compile(r"(Exit Code|Signal|Background PIDs|Process Group PGID): (.*)")
_CODE = re.compile(r"-?\d{1,10}")
_OLDER_HEAD = re.compile(r"(?s)Command: .*?\nDirectory: [^\n]*\n(?=Output: |Stdout: )")
_BLOCKED = "Tool execution blocked: "
_REFUSED = ("User denied execution", "User did not allow tool call")


def owner_words(text: str) -> str:
    """A user message without what hooks and `@` added to it. Empty if the program wrote it."""
    words = without_blocks(_ATTACHMENTS.split(text, maxsplit=1)[0], _HOOKS_TEXT)
    return "" if words.startswith(_NOT_THE_OWNER) or words == _KEEP_GOING else words


def unwrapped(output: str) -> str:
    """A tool's output without what hooks added, and without the tags around it."""
    return without_blocks(output, _HOOKS_TEXT).removeprefix(_UNTRUSTED[0]).removesuffix(_UNTRUSTED[1])


def shell_ending(text: str) -> tuple[Outcome, str, int | None]:
    """The outcome, output and exit code of a command. Its status is `success` even if it failed."""
    if text.startswith("Command was cancelled by user"):
        return "interrupted", "", None
    if text.startswith("Command was automatically cancelled"):
        return "failed", text, None
    lines, footer = text.split("\n"), {}
    while lines and (found := _FOOTER.fullmatch(lines[-1])) and found[1] not in footer:
        footer[found[1]] = found[2]
        lines.pop()
    body = "\n".join(lines).removesuffix("\nError: (none)")
    if head := _OLDER_HEAD.match(body):
        body = body[head.end() :]
    body = body.removeprefix("Output: ").removeprefix("Stdout: ").rstrip()
    code = int(footer["Exit Code"]) if _CODE.fullmatch(footer.get("Exit Code", "")) else None
    killed = footer.get("Signal", "(none)") not in ("(none)", "0")
    return "failed" if code or killed else "ok", "" if body == "(empty)" else body, code


def error_ending(status: str, text: str) -> tuple[Outcome, str, int | None, Denier | None]:
    """The outcome, output, exit code and denier of a call whose status is `error` or `cancelled`."""
    if status == "cancelled":
        if any(words in text for words in _REFUSED):
            return "denied", "", None, "owner"
        was_running = "User cancelled tool execution" in text
        return "interrupted" if was_running else "cancelled", "", None, None
    if text.startswith(_BLOCKED):
        return "blocked", text.removeprefix(_BLOCKED), None, None
    if text.startswith("Tool execution ") and "denied by policy" in text:
        return "denied", text, None, "rule"
    if text.startswith("Tool execution ") and "requires user confirmation" in text:
        return "denied", text, None, "no-approver"
    return "failed", text, None, None
