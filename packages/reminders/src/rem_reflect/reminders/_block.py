"""The reminders block.

A marker counts only on a line of its own, or when the two open and close one line, and never in front
matter, indented code or a fence. A fence that is never closed hides nothing: nested examples leave many
such in real skills, and a block added at the end must be found again.
"""

import re
from collections.abc import Iterator

from msgspec import Struct
from returns.result import Failure, Result, Success

from . import _front_matter
from ._fences import fenced_lines
from ._model import LONGEST_REMINDER, MOST_REMINDERS, EditRefusal, Reminder
from ._text import BOM, has_controls, line_end, lines, without_line_end

START, END = "<!-- reminders:start -->", "<!-- reminders:end -->"
MARKER = re.compile(r"reminders:(?:start|end)", re.IGNORECASE)


class Block(Struct, frozen=True):
    before: str
    inner: str
    after: str

    @property
    def reminders(self) -> list[str]:
        return [line.strip() for line in lines(self.inner) if line.strip()]

    def text_with(self, inner: str) -> str:
        """The whole text, with `inner` between the markers."""
        return self.before + START + inner + END + self.after


def find(text: str) -> Block | None:
    """The text split around its reminders block, or None if it has none."""
    opened = None
    for offset, line in _outside_code(text):
        stripped = line.removeprefix(BOM).strip()
        if line.startswith(("    ", "\t")):
            continue
        has_both_markers = stripped.startswith(START) and stripped.endswith(END)
        if has_both_markers or stripped == START:
            opened = offset + line.index(START)
        if opened is not None and (has_both_markers or stripped == END):
            closed = offset + line.rindex(END)
            return Block(text[:opened], text[opened + len(START) : closed], text[closed + len(END) :])
    return None


def _outside_code(text: str) -> Iterator[tuple[int, str]]:
    """Each line outside the front matter and closed fences, with its offset in the text."""
    hidden = fenced_lines(text, closed_only=True) | set(range(_front_matter.length(text)))
    offset = 0
    for number, line in enumerate(lines(text)):
        if number not in hidden:
            yield offset, line
        offset += len(line)


def add(text: str, reminder: Reminder) -> Result[str, EditRefusal]:
    """The text with the reminder in its block. A block is created if there is none."""
    line, block, newline = reminder.line.strip(), find(text), line_end(text)
    present = block.reminders if block else []
    replaces = None if reminder.replaces is None else reminder.replaces.strip()
    if fault := _why_invalid(line):
        return Failure(EditRefusal(fault))
    if line.split() in [each.split() for each in present]:
        return Failure(EditRefusal("The skill already has that reminder.", "present"))
    if replaces is not None:
        if block is None or replaces not in present:
            return Failure(EditRefusal(f"The skill has no reminder {replaces!r} to replace.", "conflict"))
        return Success(block.text_with(with_line_replaced(block.inner, replaces, line)))
    if len(present) >= MOST_REMINDERS:
        reason = f"The reminders block is full ({MOST_REMINDERS} lines at most)."
        return Failure(EditRefusal(reason, "full", _most_similar(present, line)))
    if block is None:
        # It goes before the final line end, so that a file that had none still has none.
        body = without_line_end(text)
        return Success(newline.join((body, "", START, line, END)) + text[len(body) :])
    if "\n" not in block.inner:
        return Success(block.text_with(newline.join(("", *present, line, ""))))
    last = block.inner.rindex("\n") + 1
    return Success(block.text_with(block.inner[:last] + line + newline + block.inner[last:]))


def with_line_replaced(inner: str, old: str, new: str | None) -> str:
    """The block's text with the line `old` replaced by `new`, or removed if `new` is None."""
    parts = lines(inner)
    index = [part.strip() for part in parts].index(old)
    parts[index] = "" if new is None else parts[index].replace(old, new, 1)
    return "".join(parts)


def _why_invalid(line: str) -> str | None:
    if not line:
        return "The reminder is empty."
    if len(line.splitlines()) > 1 or has_controls(line):
        return "A reminder is one line of plain text."
    if len(line) > LONGEST_REMINDER:
        return f"The reminder has {len(line)} characters; the limit is {LONGEST_REMINDER}."
    if MARKER.search(line) or "<!--" in line or fenced_lines(line) or line == "---":
        return "A reminder cannot hold a marker or a comment, open a code fence or be a rule."
    return None


def _most_similar(present: list[str], line: str) -> int:
    """The number, from 1, of the line that shares most words with the new one. A tie goes to the oldest."""
    words = set(line.casefold().split())

    def overlap(other: str) -> float:
        others = set(other.casefold().split())
        return len(words & others) / len(words | others)

    return present.index(max(present, key=overlap)) + 1
