"""Decides who is speaking in a Codex session: from its header first, and then from a message's form."""

import re

from .records import Header

# `thread_source: "subagent"` is not among these. The app also gives it to a thread that another thread
# opened and in which the owner then types.
_OWN_THREADS = ("guardian_review", "memory_consolidation")
_REQUEST = re.compile(r"^## My request(?: for Codex)?:", re.MULTILINE)
_COMMENT = re.compile(r"^Comment:\n(.*?)(?=^#{1,2} |^<|\Z)", re.MULTILINE | re.DOTALL)
_APP_CONTEXT = re.compile(
    r"<(in-app-browser-context|external_codex_apps_open_page)\b.*?(?:</\1>|\Z)", re.DOTALL
)
_ENVELOPE = re.compile(
    r"<(?:environment_context|user_instructions|hook_prompt|turn_aborted|skill|subagent_notification"
    r"|user_shell_command|user_action|heartbeat|scheduled-task|codex_delegation|recommended_plugins)[\s>]"
)
_UNSUPPORTED_BLOCK = re.compile(r"\[external unsupported block: \w++\]")
_AUTOMATION = re.compile(r"Automation: [^\n]*+\nAutomation ID: ")
_CANNED_OPENINGS = (
    "# AGENTS.md instructions",
    "## Code review guidelines:",
    "## Pull request merge task:",
    "PLEASE IMPLEMENT THIS PLAN:",
    "A previous agent produced the plan below to accomplish the user's task.",
    "An MCP app initiated this message.",
    "Generate a file named AGENTS.md that serves as a contributor guide",
    "Warning: The maximum number of unified exec processes",
)
_CANNED_MESSAGES = ("Implement the plan.",)


def is_subagent(header: Header) -> bool:
    """Whether Codex itself writes the prompts: for a subagent, its approval reviewer or its memory."""
    kinds = header.source if isinstance(header.source, dict) else {}
    return "subagent" in kinds or "internal" in kinds or header.thread_source in _OWN_THREADS


def is_scripted(header: Header) -> bool:
    return header.source in ("exec", "mcp") or (header.originator or "").startswith(
        ("codex_exec", "codex_sdk")
    )


def owner_words(message: str) -> str:
    """The part of a user message that the owner typed, or an empty string."""
    text = message.strip()
    if _is_sent_by_the_app(text):
        return ""
    # The context can quote a file that has the heading, so the last one counts.
    *context, request = _REQUEST.split(text)
    if context and _is_sent_by_the_app(request.strip()):
        return ""
    comments = _COMMENT.findall(context[0].partition("# Diff comments:")[2]) if context else []
    parts = [part.strip() for part in (*comments, _APP_CONTEXT.sub("", request))]
    return "\n\n".join(part for part in parts if part)


def imported_words(message: str) -> str:
    """The owner's part of a message that Codex copied from Claude Code, notices and all."""
    # Few sessions are imported, so the others do not wait for a second reader to load.
    from ..claude_code import wording as claude_code

    found = claude_code.owner_words(_UNSUPPORTED_BLOCK.sub("", message))
    return found[0] if found else ""


def _is_sent_by_the_app(text: str) -> bool:
    if text.startswith(_CANNED_OPENINGS) or text in _CANNED_MESSAGES:
        return True
    return bool(_ENVELOPE.match(text) or _AUTOMATION.match(text))
