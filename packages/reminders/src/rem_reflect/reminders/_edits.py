"""Applies an edit to a skill, and shows it as a diff."""

from difflib import unified_diff

from returns.result import Failure, Result

from . import _block, _patch
from ._model import Edit, EditRefusal, Reminder
from ._text import decoded, encoded, is_utf8, lines


def reminders_in(content: bytes) -> list[str]:
    """The lines of the skill's reminders block."""
    block = _block.find(decoded(content))
    return block.reminders if block else []


def apply(content: bytes, edit: Edit) -> Result[bytes, EditRefusal]:
    """The file with the edit made. Every byte outside the edit stays as it is."""
    if not is_utf8(content):
        return Failure(EditRefusal("The file is UTF-16. Save it as UTF-8, which is what agents read."))
    text = decoded(content)
    return (_block.add(text, edit) if isinstance(edit, Reminder) else _patch.apply(text, edit)).map(encoded)


def diff(before: bytes, after: bytes, name: str) -> str:
    """A unified diff for reading: a byte that is not UTF-8 shows as U+FFFD."""
    old, new = (lines(content.decode("utf-8", "replace")) for content in (before, after))
    changes = unified_diff(old, new, name if before else "/dev/null", name if after else "/dev/null")
    return "".join(
        line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in changes
    )
