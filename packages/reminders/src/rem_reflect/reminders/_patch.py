"""Small changes to a skill's body, and finding them again in a file that has since been edited."""

import re
from difflib import SequenceMatcher
from itertools import accumulate, pairwise
from typing import NamedTuple

from returns.result import Failure, Result, Success

from . import _block, _front_matter
from ._model import MOST_NEW_DESCRIPTION, MOST_NEW_LINES, Op, Patch, Refusal
from ._text import has_controls, line_end, lines

_BREAK = re.compile(r"\r\n|\r|\n")


class _Splice(NamedTuple):
    start: int
    end: int
    text: str


def apply(text: str, patch: Patch) -> Result[str, Refusal]:
    return _splices(text, patch).bind(lambda splices: _within_caps(text, _spliced(text, splices)))


def remove(text: str, patch: Patch, original: str, edited: str) -> Result[str, Refusal]:
    kept, inverse, shift = _kept_runs(edited, text), [], 0
    for start, end, new in _splices(original, patch).unwrap():
        old, at = original[start:end], _in_kept_lines(edited, kept, start + shift, new)
        shift += len(new) - len(old)
        if at is None and _reads_as_before(text, original, start, end):
            continue
        # Where the patch shortened a text, finding the short form proves nothing if the long one is back.
        is_telling = new.strip() and not (new in old and old in text)
        if at is None and is_telling and text.count(new) == edited.count(new) == 1:
            at = text.index(new)
        if at is None:
            return Failure(Refusal("The text that the patch put in has been edited since.", "conflict"))
        inverse.append(_Splice(at, at + len(new), old))
    if _overlap(inverse := sorted(inverse, key=lambda splice: splice[:2])):
        return Failure(Refusal("The text that the patch put in has been rearranged since.", "conflict"))
    return Success(_spliced(text, inverse))


def _splices(text: str, patch: Patch) -> Result[list[_Splice], Refusal]:
    splices, eol = [], line_end(text)
    for op in patch.ops:
        new = _BREAK.sub(eol, op.text)
        if has_controls(new) or _block.MARKER.search(new):
            return Failure(Refusal("A patch cannot add control characters or the reminders' markers."))
        if op.op == "append":
            # Text on the closing marker's line would unmake the block.
            apart = eol if text.endswith(_block.END) and not new.startswith(eol) else ""
            splices.append(_Splice(len(text), len(text), apart + new))
        elif op.op not in ("replace", "insert_after"):
            return Failure(Refusal(f"{op.op!r} is not append, replace or insert_after."))
        elif span := _only_place(text, op):
            splices.append(_Splice(span[0] if op.op == "replace" else span[1], span[1], new))
        else:
            reason = f"The patch's target must occur exactly once in the skill: {op.target[:80]!r}"
            return Failure(Refusal(reason, "conflict"))
    splices.sort(key=lambda splice: splice[:2])
    return Failure(Refusal("Two parts of the patch overlap.")) if _overlap(splices) else Success(splices)


def _only_place(text: str, op: Op) -> tuple[int, int] | None:
    """A target's line ends match those of the file, whichever they are."""
    plain, target = text.replace("\r\n", "\n"), op.target.replace("\r\n", "\n")
    at = plain.find(target)
    if not target or at < 0 or plain.find(target, at + 1) >= 0:
        return None

    def in_text(offset: int) -> int:
        return offset + sum(line.endswith("\r\n") for line in lines(text)[: plain.count("\n", 0, offset)])

    return in_text(at), in_text(at + len(target))


def _overlap(splices: list[_Splice]) -> bool:
    return any(first.end > second.start for first, second in pairwise(splices))


def _spliced(text: str, splices: list[_Splice]) -> str:
    for start, end, new in reversed(splices):
        text = text[:start] + new + text[end:]
    return text


def _within_caps(text: str, patched: str) -> Result[str, Refusal]:
    was, now = (_front_matter.values(each, "description") for each in (text, patched))
    blocks = [block and block.inner for block in map(_block.find, (text, patched))]
    if patched == text:
        return Failure(Refusal("The patch changes nothing.", "present"))
    if (growth := len(lines(patched)) - len(lines(text))) > MOST_NEW_LINES:
        reason = f"The patch adds {growth} lines; the limit is {MOST_NEW_LINES}."
    elif _front_matter.values(text, "name") != _front_matter.values(patched, "name"):
        reason = "A patch cannot change the skill's name."
    elif any(was) and (len(now) != len(was) or not any(now)):
        reason = "A patch cannot remove or repeat the skill's description."
    elif sum(map(len, now)) - sum(map(len, was)) > MOST_NEW_DESCRIPTION:
        reason = f"A patch may add at most {MOST_NEW_DESCRIPTION} characters to the description."
    elif blocks[0] != blocks[1]:
        reason = "A patch cannot change the reminders block."
    else:
        return Success(patched)
    return Failure(Refusal(reason))


def _kept_runs(edited: str, text: str) -> list[tuple[int, int, int]]:
    """Each run of lines that `text` still has: its start and end in `edited`, and its start in `text`."""
    old, new = lines(edited), lines(text)
    old_at, new_at = (list(accumulate(map(len, each), initial=0)) for each in (old, new))
    runs = SequenceMatcher(None, old, new).get_matching_blocks()
    return [(old_at[a], old_at[a + size], new_at[b]) for a, b, size in runs if size]


def _in_kept_lines(edited: str, kept: list[tuple[int, int, int]], at: int, new: str) -> int | None:
    # A deletion left no text to find, so it is placed by what stands on both sides of it.
    first, last = (at, at + len(new)) if new else (max(at - 1, 0), min(at + 1, len(edited)))
    for start, end, moved_to in kept:
        if start <= first and last <= end:
            return moved_to + at - start
    return None


def _reads_as_before(text: str, original: str, start: int, end: int) -> bool:
    """Whether the place is as it was before the patch, from the line above it to the line below."""
    above, below = lines("\0" + original[:start])[-2:], lines(original[end:] + "\0")[:2]
    return "".join((*above, original[start:end], *below)) in f"\0{text}\0"
