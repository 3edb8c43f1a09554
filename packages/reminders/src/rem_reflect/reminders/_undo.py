"""Undoes an edit to a skill, even if the file has been changed since."""

from difflib import SequenceMatcher
from itertools import accumulate

from returns.result import Failure, Result, Success

from ._block import find, with_line_replaced
from ._edits import apply
from ._model import Edit, EditRefusal, Patch, Reminder
from ._patch import Splice, any_overlap, splices_for, with_splices
from ._text import decoded, encoded, lines, without_line_end


def revert(content: bytes, edit: Edit, original: bytes) -> Result[bytes, EditRefusal]:
    """`content` without the edit that was made to `original`. Later changes stay."""

    def removed(edited: bytes) -> Result[bytes, EditRefusal]:
        if content in (edited, original):
            return Success(original)
        text, before, after = decoded(content), decoded(original), decoded(edited)
        if isinstance(edit, Reminder):
            return _without_reminder(text, edit, before, after).map(encoded)
        return _without_patch(text, edit, before, after).map(encoded)

    return apply(original, edit).bind(removed)


def _without_reminder(text: str, reminder: Reminder, original: str, edited: str) -> Result[str, EditRefusal]:
    """The text without the reminder. A line that the owner has reworded is theirs, and stays."""
    line, block = reminder.line.strip(), find(text)
    old_block, our_block = find(original), find(edited)
    if block is None and line in map(str.strip, lines(text)):
        return Failure(EditRefusal("The reminder is no longer inside a reminders block.", "conflict"))
    if block is None or line not in block.reminders:
        return Success(text)
    if old_block and our_block and block.inner == our_block.inner:
        return Success(block.text_with(old_block.inner))
    if reminder.replaces and reminder.replaces.strip() not in block.reminders:
        return Success(block.text_with(with_line_replaced(block.inner, line, reminder.replaces.strip())))
    inner = with_line_replaced(block.inner, line, None)
    if inner.strip() or (old_block and not old_block.reminders):
        return Success(block.text_with(inner))
    return Success(without_line_end(without_line_end(block.before)) + block.after)


def _without_patch(text: str, patch: Patch, original: str, edited: str) -> Result[str, EditRefusal]:
    """The text with each part of the patch put back. `original` and `edited` are from before and after it."""
    kept, inverse, shift = _kept_runs(edited, text), [], 0
    for start, end, new in splices_for(original, patch).unwrap():
        old, at = original[start:end], _position_now(edited, kept, start + shift, new)
        shift += len(new) - len(old)
        if at is None and _is_already_undone(text, original, start, end):
            continue
        # Where the patch shortened a text, finding the short form proves nothing if the long one is back.
        is_distinctive = new.strip() and not (new in old and old in text)
        if at is None and is_distinctive and text.count(new) == edited.count(new) == 1:
            at = text.index(new)
        if at is None:
            return Failure(EditRefusal("The text that the patch put in has been edited since.", "conflict"))
        inverse.append(Splice(at, at + len(new), old))
    if any_overlap(inverse := sorted(inverse, key=lambda splice: splice[:2])):
        return Failure(EditRefusal("The text that the patch put in has been rearranged since.", "conflict"))
    return Success(with_splices(text, inverse))


def _kept_runs(edited: str, text: str) -> list[tuple[int, int, int]]:
    """Each run of lines that `text` still has: its start and end in `edited`, and its start in `text`."""
    old, new = lines(edited), lines(text)
    old_at, new_at = (list(accumulate(map(len, each), initial=0)) for each in (old, new))
    runs = SequenceMatcher(None, old, new).get_matching_blocks()
    return [(old_at[a], old_at[a + size], new_at[b]) for a, b, size in runs if size]


def _position_now(edited: str, kept: list[tuple[int, int, int]], at: int, new: str) -> int | None:
    """Where the text `new`, which the patch put at `at`, is today. None if its lines have changed."""
    # A deletion left no text to find, so it is placed by what stands on both sides of it.
    first, last = (at, at + len(new)) if new else (max(at - 1, 0), min(at + 1, len(edited)))
    for start, end, moved_to in kept:
        if start <= first and last <= end:
            return moved_to + at - start
    return None


def _is_already_undone(text: str, original: str, start: int, end: int) -> bool:
    """Whether the place is as it was before the patch, from the line above it to the line below."""
    above, below = lines("\0" + original[:start])[-2:], lines(original[end:] + "\0")[:2]
    return "".join((*above, original[start:end], *below)) in f"\0{text}\0"
