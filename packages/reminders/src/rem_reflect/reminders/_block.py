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
from ._model import LONGEST_REMINDER, MOST_REMINDERS, Refusal, Reminder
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

    def holding(self, inner: str) -> str:
        return self.before + START + inner + END + self.after


def find(text: str) -> Block | None:
    opened = None
    for offset, line in _outside_code(text):
        bare = line.removeprefix(BOM).strip()
        if line.startswith(("    ", "\t")):
            continue
        both = bare.startswith(START) and bare.endswith(END)
        if both or bare == START:
            opened = offset + line.index(START)
        if opened is not None and (both or bare == END):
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


def add(text: str, reminder: Reminder) -> Result[str, Refusal]:
    line, block, eol = reminder.line.strip(), find(text), line_end(text)
    present = block.reminders if block else []
    replaces = None if reminder.replaces is None else reminder.replaces.strip()
    if fault := _fault(line):
        return Failure(Refusal(fault))
    if line.split() in [each.split() for each in present]:
        return Failure(Refusal("The skill already has that reminder.", "present"))
    if replaces is not None:
        if block is None or replaces not in present:
            return Failure(Refusal(f"The skill has no reminder {replaces!r} to replace.", "conflict"))
        return Success(block.holding(_swapped(block.inner, replaces, line)))
    if len(present) >= MOST_REMINDERS:
        reason = f"The reminders block is full ({MOST_REMINDERS} lines at most)."
        return Failure(Refusal(reason, "full", _nearest(present, line)))
    if block is None:
        # It goes before the final line end, so that a file that had none still has none.
        body = without_line_end(text)
        return Success(eol.join((body, "", START, line, END)) + text[len(body) :])
    if "\n" not in block.inner:
        return Success(block.holding(eol.join(("", *present, line, ""))))
    last = block.inner.rindex("\n") + 1
    return Success(block.holding(block.inner[:last] + line + eol + block.inner[last:]))


def remove(text: str, reminder: Reminder, original: str, edited: str) -> Result[str, Refusal]:
    """A line that the owner has reworded is theirs, and stays."""
    line, block, was, made = reminder.line.strip(), find(text), find(original), find(edited)
    if block is None and line in map(str.strip, lines(text)):
        return Failure(Refusal("The reminder is no longer inside a reminders block.", "conflict"))
    if block is None or line not in block.reminders:
        return Success(text)
    if was and made and block.inner == made.inner:
        return Success(block.holding(was.inner))
    if reminder.replaces and reminder.replaces.strip() not in block.reminders:
        return Success(block.holding(_swapped(block.inner, line, reminder.replaces.strip())))
    inner = _swapped(block.inner, line, None)
    if inner.strip() or (was and not was.reminders):
        return Success(block.holding(inner))
    return Success(without_line_end(without_line_end(block.before)) + block.after)


def _swapped(inner: str, old: str, new: str | None) -> str:
    parts = lines(inner)
    index = [part.strip() for part in parts].index(old)
    parts[index] = "" if new is None else parts[index].replace(old, new, 1)
    return "".join(parts)


def _fault(line: str) -> str | None:
    if not line:
        return "The reminder is empty."
    if len(line.splitlines()) > 1 or has_controls(line):
        return "A reminder is one line of plain text."
    if len(line) > LONGEST_REMINDER:
        return f"The reminder has {len(line)} characters; the limit is {LONGEST_REMINDER}."
    if MARKER.search(line) or "<!--" in line or fenced_lines(line) or line == "---":
        return "A reminder cannot hold a marker or a comment, open a code fence or be a rule."
    return None


def _nearest(present: list[str], line: str) -> int:
    """The line that shares most words with the new one; of equals, the oldest."""
    words = set(line.casefold().split())

    def overlap(other: str) -> float:
        others = set(other.casefold().split())
        return len(words & others) / len(words | others)

    return present.index(max(present, key=overlap)) + 1
