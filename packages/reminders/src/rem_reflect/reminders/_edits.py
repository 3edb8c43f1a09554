"""Making an edit, showing it and taking it back."""

from difflib import unified_diff

from returns.result import Failure, Result, Success

from . import _block, _patch
from ._model import Edit, Refusal, Reminder
from ._text import decoded, encoded, lines


def reminders_in(content: bytes) -> list[str]:
    block = _block.find(decoded(content))
    return block.reminders if block else []


def apply(content: bytes, edit: Edit) -> Result[bytes, Refusal]:
    """Every byte outside the edit stays as it is."""
    if content.startswith((b"\xff\xfe", b"\xfe\xff")):
        return Failure(Refusal("The file is UTF-16. Save it as UTF-8, which is what agents read."))
    text = decoded(content)
    return (_block.add(text, edit) if isinstance(edit, Reminder) else _patch.apply(text, edit)).map(encoded)


def revert(content: bytes, edit: Edit, original: bytes) -> Result[bytes, Refusal]:
    """`content` without the edit that was made to `original`. Later changes stay."""

    def removed(edited: bytes) -> Result[bytes, Refusal]:
        if content in (edited, original):
            return Success(original)
        text, was, made = decoded(content), decoded(original), decoded(edited)
        if isinstance(edit, Reminder):
            return _block.remove(text, edit, was, made).map(encoded)
        return _patch.remove(text, edit, was, made).map(encoded)

    return apply(original, edit).bind(removed)


def diff(before: bytes, after: bytes, name: str) -> str:
    """A unified diff for reading: a byte that is not UTF-8 shows as U+FFFD."""
    old, new = (lines(content.decode("utf-8", "replace")) for content in (before, after))
    changes = unified_diff(old, new, name if before else "/dev/null", name if after else "/dev/null")
    return "".join(
        line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in changes
    )
