"""Recognises pi's and omp's fixed phrases, to tell what the owner typed and how a call ended."""

import re

from ..._enclosed import without_blocks
from ..._events import Denier, Outcome

_SKILL = re.compile(r'<skill name="([^"\n]{1,200})" location="([^"\n]{0,4096})">')
# An extension may add text after the line that says how a command ended.
_EXIT = re.compile(r"(?m)^Command exited with code (-?\d{1,10})$")
_INTERRUPTED = re.compile(r"(?m)^(?:Command aborted|Operation aborted|\[Command cancelled\])$")
_OTHER_SHELL_ERROR = re.compile(
    r"(?m)^\[?(?:Command (?:timed out|terminated|failed|exited)|Working directory |Invalid timeout"
    r"|Validation failed|Tool \S+ not found|No \w+ (?:shell|executable) found|spawn |E[A-Z]{3,12}: )"
)
_BLOCKED = re.compile(r'(?i)Tool execution was blocked|Blocked\b|Path "[^\n]{1,4096}" is protected')
_ADDED = {
    '<file name="': "</file>",
    "<attachment>": "</attachment>",
    "<system-reminder>": "</system-reminder>",
    "<system-notice>": "</system-notice>",
}
_GUARD = re.compile(r"\[[\w-]{1,60}-guard\] BLOCKED")
_NEVER_RAN = ("Skipped due to queued user message", "Tool execution was aborted", 'Tool call "')


def skill_command(text: str) -> tuple[str, str, str] | None:
    """The name, file and arguments of a `/skill:name` that pi expanded in place."""
    opening = _SKILL.match(text)
    if not opening:
        return None
    _, closed, typed = text.partition("\n</skill>")
    return opening[1], opening[2], typed.strip() if closed else ""


def owner_words(text: str) -> str:
    """A user message without the files, pastes and notices that are wrapped into it."""
    return without_blocks(text, _ADDED)


def skill_at(path: str) -> tuple[str, str] | None:
    """The name and folder of the skill whose SKILL.md this is."""
    if not path.endswith(("/SKILL.md", "\\SKILL.md")):
        return None
    folder = path[: -len("/SKILL.md")]
    return folder.replace("\\", "/").rpartition("/")[2], folder


def unwrapped(output: str) -> str:
    """A shell's output without the timing that omp adds."""
    body, _, last = output.rstrip().rpartition("\n")
    timed = last.startswith("Wall time: ") and last.endswith(" seconds")
    return body.rstrip() if timed else output


def ending(text: str, shell: bool) -> tuple[Outcome, str, int | None, Denier | None]:
    """The outcome, output, exit code and denier of a result that is marked as an error.

    An extension's block is stored as its bare reason. A command that ran always says how it ended, so a
    shell error that does not is a block.
    """
    if _GUARD.search(text, 0, 500):
        return "denied", text, None, "rule"
    if exits := list(_EXIT.finditer(text)):
        return "failed", unwrapped(text[: exits[-1].start()].rstrip()), int(exits[-1][1]), None
    if _INTERRUPTED.search(text):
        return "interrupted", "", None, None
    if text.startswith(_NEVER_RAN):
        return "cancelled", text, None, None
    if _BLOCKED.match(text) or (shell and text and not _OTHER_SHELL_ERROR.search(text)):
        return "blocked", text, None, None
    return "failed", text, None, None
