"""What Hermes's tools take and give back."""

import json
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


def ending(fields: Columns, content: str) -> tuple[Outcome, str, int | None, Denier | None]:
    """The outcome, output, exit code and denier of a result.

    Hermes has no error column, and each tool reports failure in its own way.
    """
    if not fields:
        if content.startswith(("[Tool execution cancelled", "[Tool execution skipped")):
            return "cancelled", content, None, None
        return "failed" if content.startswith("Error executing tool") else "ok", content, None, None
    error, code = text_in(fields, "error"), number_in(fields, "exit_code")
    if error.startswith("BLOCKED") or fields.get("status") == "blocked":
        return "denied", error, None, "owner" if "user denied" in error.lower() else "rule"
    if code is None:
        if fields.get("error") or fields.get("success") is False:
            return "failed", error or content, None, None
        return "ok", text_in(fields, "content") or content, None, None
    output = "\n".join(filter(None, (text_in(fields, "output"), error)))
    if code == 130 and "[Command interrupted" in output:
        return "interrupted", output, None, None
    return "failed" if code or error else "ok", output, int(code), None
