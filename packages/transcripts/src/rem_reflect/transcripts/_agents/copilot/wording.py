"""Recognises Copilot CLI's fixed phrases, to tell how a call ended and what the owner said to it."""

import re
from typing import Literal

from ..._events import Denier, Outcome

_HOOK_GUIDANCE = re.compile(r'\n\nTool "[^"\n]{1,200}" \w+\. Additional guidance from postToolUse')
_EXIT = re.compile(r"\n?<(?:shellId: \S{1,200} completed|exited) with exit code (-?\d{1,10})>\s*\Z")
_PATCHED_FILE = re.compile(r"(?m)^\*\*\* (?:Add|Update|Delete) File: (.+)$")
_FEEDBACK = re.compile(r"(?:User feedback|The user provided the following feedback): ")
_BY_OWNER = ("The user rejected", "Denied by user")
_BY_HOOK = ("Denied by preToolUse hook", "Denied by permission request hook")
_NO_APPROVER = ("no interactive user response", "could not request permission")


def driver(system_prompt: str) -> Literal["script", "person"] | None:
    """Who runs the session, by the first line of the CLI's own system prompt. None for any other text."""
    opening = system_prompt.partition("\n")[0]
    if not opening.startswith("You are the GitHub Copilot CLI"):
        return None
    return "script" if "running in non-interactive mode" in opening else "person"


def output_and_exit_code(content: str) -> tuple[str, int | None]:
    """A result without what hooks added, and without the line in which a shell gives its exit code."""
    output = _HOOK_GUIDANCE.split(content, maxsplit=1)[0]
    ended = _EXIT.search(output)
    return (output[: ended.start()], int(ended[1])) if ended else (output, None)


def ending(message: str, code: str | None) -> tuple[Outcome, Denier | None]:
    """The outcome and the denier of a call that is marked as unsuccessful."""
    if message.startswith(_BY_HOOK):
        return "blocked", None
    if code == "rejected" or message.startswith(_BY_OWNER):
        return "denied", "owner"
    if code == "denied":
        return "denied", "no-approver" if any(words in message for words in _NO_APPROVER) else "rule"
    return ("interrupted" if code in ("aborted", "cancelled") else "failed"), None


def feedback(message: str) -> str:
    """What the owner typed on refusing a call."""
    return "".join(_FEEDBACK.split(message, maxsplit=1)[1:]).strip()


def picked_and_typed(answer: str) -> tuple[list[str], list[str]]:
    """The owner's answers to `ask_user`, of each sort."""
    sort, _, text = answer.partition(": ")
    return [text] if sort == "User selected" else [], [text] if sort == "User responded" else []


def patched_file(patch: str) -> str:
    """The first file that a patch changes."""
    found = _PATCHED_FILE.search(patch)
    return found[1].strip() if found else ""
