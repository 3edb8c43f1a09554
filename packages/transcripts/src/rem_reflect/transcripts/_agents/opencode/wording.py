"""Recognises OpenCode's fixed phrases, to tell what the owner typed and how a call ended."""

import re

from ..._events import Denier, Outcome

OWNERS_COMMAND = "The following tool was executed by the user"
"""Stands in the user's message when the call that follows is the owner's own `!command`."""

_REJECTED = "The user rejected permission to use this specific tool call"
_FEEDBACK = f"{_REJECTED} with the following feedback: "
_BY_RULE = "The user has specified a rule which prevents you"
_SKILL_FOLDER = re.compile(r"(?m)^Base directory for this skill: (.{1,4096})$")
_QUOTED = re.compile(r'(?s)"((?:\\"|[^"])*+)"')


def unquoted(text: str) -> str:
    """A prompt without the quotes that `opencode run` puts around an argument with a space in it."""
    quoted = _QUOTED.fullmatch(text)
    return quoted[1].replace('\\"', '"') if quoted else text


def skill_command(text: str) -> tuple[str, str] | None:
    """The name and folder of the skill whose text a slash command put in place of the prompt."""
    found = _SKILL_FOLDER.search(text)
    return (found[1].replace("\\", "/").rpartition("/")[2], found[1]) if found else None


def feedback(error: str) -> str:
    """The reason that the owner gave for refusing a call, if any."""
    return error.removeprefix(_FEEDBACK).strip() if error.startswith(_FEEDBACK) else ""


def error_ending(error: str, unattended: bool) -> tuple[Outcome, Denier | None]:
    """The outcome and denier of a call that ended in an error. `opencode run` rejects whatever it would ask."""
    if error.startswith((_REJECTED, "The user dismissed this question")):
        return "denied", "no-approver" if unattended and not feedback(error) else "owner"
    if error.startswith(_BY_RULE):
        return "denied", "rule"
    if error.startswith(("Tool execution aborted", "Tool execution interrupted", "Cancelled")):
        return "interrupted", None
    return "blocked" if error.startswith(("[rem-reflect]", "Blocked")) else "failed", None


def shell_outcome(output: str, code: int | None) -> Outcome:
    """How a command ended. OpenCode calls it completed whatever its exit code, and if it was stopped too."""
    _, marked, notes = output.rpartition("<shell_metadata>")
    if code is None and marked:
        return "interrupted" if "User aborted the command" in notes else "failed"
    return "failed" if code else "ok"
