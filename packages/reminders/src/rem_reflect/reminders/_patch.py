"""Applies a patch: a few small changes to a skill's body."""

import re
from itertools import pairwise
from typing import NamedTuple

from returns.result import Failure, Result, Success

from . import _block, _front_matter
from ._model import MOST_NEW_DESCRIPTION, MOST_NEW_LINES, EditRefusal, Op, Patch
from ._text import has_controls, line_end, lines

_BREAK = re.compile(r"\r\n|\r|\n")


class Splice(NamedTuple):
    """Replaces the characters from `start` to `end` with `text`."""

    start: int
    end: int
    text: str


def apply(text: str, patch: Patch) -> Result[str, EditRefusal]:
    return splices_for(text, patch).bind(
        lambda splices: _checked_against_limits(text, with_splices(text, splices))
    )


def splices_for(text: str, patch: Patch) -> Result[list[Splice], EditRefusal]:
    """The patch as splices of `text`, in order of position."""
    splices, newline = [], line_end(text)
    for op in patch.ops:
        new = _BREAK.sub(newline, op.text)
        if has_controls(new) or _block.MARKER.search(new):
            return Failure(EditRefusal("A patch cannot add control characters or the reminders' markers."))
        if op.op == "append":
            # Text on the closing marker's line would break the block.
            separator = newline if text.endswith(_block.END) and not new.startswith(newline) else ""
            splices.append(Splice(len(text), len(text), separator + new))
        elif op.op not in ("replace", "insert_after"):
            return Failure(EditRefusal(f"{op.op!r} is not append, replace or insert_after."))
        elif span := _unique_span(text, op):
            splices.append(Splice(span[0] if op.op == "replace" else span[1], span[1], new))
        else:
            reason = f"The patch's target must occur exactly once in the skill: {op.target[:80]!r}"
            return Failure(EditRefusal(reason, "conflict"))
    splices.sort(key=lambda splice: splice[:2])
    return (
        Failure(EditRefusal("Two parts of the patch overlap.")) if any_overlap(splices) else Success(splices)
    )


def _unique_span(text: str, op: Op) -> tuple[int, int] | None:
    """The start and end of the op's target, or None unless it occurs exactly once. CRLF matches LF."""
    plain, target = text.replace("\r\n", "\n"), op.target.replace("\r\n", "\n")
    at = plain.find(target)
    if not target or at < 0 or plain.find(target, at + 1) >= 0:
        return None

    def in_text(offset: int) -> int:
        return offset + sum(line.endswith("\r\n") for line in lines(text)[: plain.count("\n", 0, offset)])

    return in_text(at), in_text(at + len(target))


def any_overlap(splices: list[Splice]) -> bool:
    return any(first.end > second.start for first, second in pairwise(splices))


def with_splices(text: str, splices: list[Splice]) -> str:
    for start, end, new in reversed(splices):
        text = text[:start] + new + text[end:]
    return text


def _checked_against_limits(text: str, patched: str) -> Result[str, EditRefusal]:
    was, now = (_front_matter.values(each, "description") for each in (text, patched))
    blocks = [block and block.inner for block in map(_block.find, (text, patched))]
    if patched == text:
        return Failure(EditRefusal("The patch changes nothing.", "present"))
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
    return Failure(EditRefusal(reason))
