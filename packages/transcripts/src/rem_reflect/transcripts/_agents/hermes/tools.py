"""What Hermes's tools take and give back."""

import json
import re
from contextlib import suppress

from ..._columns import number_in, text_in
from ..._decoding import arguments
from ..._events import Denier, Outcome, ToolKind
from ..._formats import Columns

# Each tool's kind, and the argument that is its target.
TOOLS: dict[str, tuple[ToolKind, str]] = {
    "terminal": ("shell", "command"),
    "read_file": ("read", "path"),
    "write_file": ("edit", "path"),
    "patch": ("edit", "path"),
    "search_files": ("search", "pattern"),
    "web_search": ("search", "query"),
    "web_extract": ("fetch", "url"),
    "browser_navigate": ("fetch", "url"),
    "skill_view": ("skill", "name"),
    "delegate_task": ("agent", ""),
}
_PATCHED = re.compile(r"(?m)^\*\*\* ?(?:Add|Update|Delete|Move) File: *(.+?)(?: -> .*)?$")
# What Hermes itself gives as a lone `error` of `terminal`.
_OWN_ERRORS = (
    "Tool execution failed",
    "Error executing",
    "Unknown tool",
    "Foreground timeout",
    "[TOOL_ERROR]",
)


def target_of(given: Columns, argument: str) -> str:
    """A call's target. That of a patch over several files is the first file."""
    if given.get("mode") == "patch" and (patched := _PATCHED.search(text_in(given, "patch"))):
        return patched[1].strip()
    return text_in(given, argument)


def result_fields(content: str) -> Columns:
    """The fields of a result that starts with a JSON object, which warnings may follow.

    Empty for plain text.
    """
    if not content.startswith("{"):
        return {}
    if (fields := arguments(content)) is not None:
        return fields
    with suppress(ValueError, RecursionError):
        return arguments(content[: json.JSONDecoder().raw_decode(content)[1]]) or {}
    return {}


def ending(tool: str, fields: Columns, content: str) -> tuple[Outcome, str, int | None, Denier | None]:
    """The outcome, output, exit code and denier of a result.

    Hermes has no error column, and each tool reports failure in its own way. A hook's block is a lone
    `error`, which tells it from a command that ran: that has an exit code.
    """
    if not fields:
        if content.startswith(("[Tool execution cancelled", "[Tool execution skipped")):
            return "cancelled", content, None, None
        return "failed" if content.startswith("Error executing tool") else "ok", content, None, None
    error, code = text_in(fields, "error"), number_in(fields, "exit_code")
    if error.startswith("BLOCKED") or fields.get("status") == "blocked":
        return "denied", error, None, "owner" if "user denied" in error.lower() else "rule"
    if tool == "terminal" and error and len(fields) == 1 and not error.startswith(_OWN_ERRORS):
        return "blocked", error, None, None
    if fields.get("status") == "pending_approval":
        return "cancelled", error, None, None
    if code is None:
        if fields.get("error") or fields.get("success") is False:
            return "failed", error or content, None, None
        return "ok", text_in(fields, "content") or content, None, None
    output = "\n".join(filter(None, (text_in(fields, "output"), error)))
    if code == 130 and "[Command interrupted" in output:
        return "interrupted", output, None, None
    return "failed" if code or error else "ok", output, int(code), None
