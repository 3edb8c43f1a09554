"""Tells how a call of Claude Code's ended, when its result is marked as an error."""

import re

from ..._events import Denier, Outcome
from .records import Record
from .wording import without_context

_EXIT = re.compile(r"(?:Error: )?Exit code (-?\d{1,10})(?:\n|$)")
_HOOK_BLOCK = re.compile(r"PreToolUse:\S{1,200} hook (?:blocking )?error: ")
_REFUSED = ("The user doesn't want to proceed", "The user doesn't want to take this action")
# Both patterns are matched at the start of a result, so that a tool which quotes a refusal has still failed.
_NO_APPROVER = re.compile(
    r"This command requires approval"
    r"|This \w+ command contains multiple operations"
    r"|Claude requested permissions"
    r"|Permission for this tool use was denied(?:: it requires interactive|\. It requires) approval"
    r"|.{0,200}, so auto mode cannot determine the safety of "
)
_BY_RULE = re.compile(
    r"Permission to (?:use|read|edit|write) (?s:.*)has been denied"
    r"|Permission for this (?:action|command|tool use) (?:was|has been) denied"
    r"|File is in a directory that is denied by your permission settings"
    r"|File is covered by a \w+ deny rule in your permission settings"
    r"|.{0,1000} was blocked(?: by a deny rule|\. For security, Claude Code may only )"
)
_DENIERS: dict[str, Denier] = {
    "permission-rule": "rule",
    "automode-blocked": "rule",
    "automode-unavailable": "no-approver",
    "automode-parsing-error": "no-approver",
}
_NEVER_RAN = (
    "Sibling tool call errored",
    "Cancelled: parallel",
    "Permission for this action was not settled",
)
_INTERRUPTED = "[Request interrupted by user"


def denial_reason(output: str) -> str:
    reason = output.partition("the user said:\n")[2].partition("\n\nNote: The user's next message")[0]
    # "Chat about this" on a question is written by the CLI in the owner's place.
    return "" if reason.startswith("The user wants to clarify these questions") else without_context(reason)


def ending(record: Record, text: str) -> tuple[Outcome, str, int | None, Denier | None]:
    """The outcome, output, exit code and denier of a result that is marked as an error."""
    text = text.removeprefix("<tool_use_error>").removesuffix("</tool_use_error>")
    decision = record.permission_decision
    refuser = decision.source if decision and decision.decision != "accept" else None
    if (lead := _HOOK_BLOCK.match(text)) or refuser == "hook":
        return "blocked", text[lead.end() if lead else 0 :], None, None
    code = None
    if exited := _EXIT.match(text):
        code, text = int(exited[1]), text[exited.end() :]
    if record.tool_call_ended == "stopped_during_run" or text.startswith(_INTERRUPTED):
        return "interrupted", "", code, None
    if text.startswith(_NEVER_RAN):
        return "cancelled", text, code, None
    if code is None and (denier := _denier(record, refuser, text)):
        return "denied", denial_reason(text).strip() if denier == "owner" else text, None, denier
    return "failed", text, code, None


def _denier(record: Record, refuser: str | None, text: str) -> Denier | None:
    kind = record.tool_denial_kind
    if record.tool_denial_by_person or text.startswith(_REFUSED):
        return "owner"
    if kind in _DENIERS:
        return _DENIERS[kind]
    if (kind == "user-rejected" and refuser == "config") or _NO_APPROVER.match(text):
        return "no-approver"
    if kind == "user-rejected":
        return "owner"
    return "rule" if (kind and refuser) or _BY_RULE.match(text) else None
