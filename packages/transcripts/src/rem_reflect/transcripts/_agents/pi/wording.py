"""Recognises pi's and omp's fixed phrases, to tell what the owner typed and how a call ended."""

import re

from ..._events import Denier, Outcome

_SKILL = re.compile(r'<skill name="([^"\n]{1,200})" location="([^"\n]{0,4096})">')
_EXIT = re.compile(r"Command exited with code (-?\d{1,10})")
_GUARD = re.compile(r"\[[\w-]{1,60}-guard\] BLOCKED")
_INTERRUPTED = ("Command aborted", "Operation aborted", "[Command cancelled]")
_NEVER_RAN = ("Skipped due to queued user message", "Tool execution was aborted")


def skill_command(text: str) -> tuple[str, str, str] | None:
    """The name, file and arguments of a `/skill:name` that pi expanded in place."""
    opening = _SKILL.match(text)
    if not opening:
        return None
    _, closed, typed = text.partition("\n</skill>")
    return opening[1], opening[2], typed.strip() if closed else ""


def without_files(text: str) -> str:
    """Drops the files that `@path` on the command line puts before the prompt."""
    start = 0
    while text.startswith('<file name="', start) and (end := text.find("</file>", start)) >= 0:
        start = end + len("</file>")
        if text.startswith("\n", start):
            start += 1
    return text[start:].strip()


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


def ending(text: str) -> tuple[Outcome, str, int | None, Denier | None]:
    """The outcome, output, exit code and denier of a result that is marked as an error."""
    body, _, last = text.rstrip().rpartition("\n")
    if _GUARD.search(text, 0, 500):
        return "denied", text, None, "rule"
    if exited := _EXIT.fullmatch(last):
        return "failed", unwrapped(body.rstrip()), int(exited[1]), None
    if last in _INTERRUPTED:
        return "interrupted", "", None, None
    if text.startswith("Tool execution was blocked"):
        return "blocked", text, None, None
    return "cancelled" if text.startswith(_NEVER_RAN) else "failed", text, None, None
