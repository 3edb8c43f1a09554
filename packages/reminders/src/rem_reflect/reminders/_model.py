"""The kinds of edit, their limits, and the reasons to refuse one."""

from typing import Literal, TypeAlias

from msgspec import Struct

MOST_REMINDERS = 12
LONGEST_REMINDER = 1000
MOST_NEW_LINES = 30
MOST_NEW_DESCRIPTION = 200


class Reminder(Struct, frozen=True, tag="reminder"):
    """One line. It goes at the end of the reminders block, or in place of the line `replaces`."""

    line: str
    replaces: str | None = None


class Op(Struct, frozen=True):
    """`target` must occur exactly once in the unpatched file; `append` has none. No newline is added."""

    op: Literal["append", "replace", "insert_after"]
    target: str = ""
    text: str = ""


class Patch(Struct, frozen=True, tag="patch"):
    ops: tuple[Op, ...]


Edit: TypeAlias = Reminder | Patch


class EditRefusal(Struct, frozen=True):
    reason: str
    kind: Literal["invalid", "present", "full", "conflict"] = "invalid"
    offer: int | None = None
    """If the block is full: the number, from 1, of the line that we suggest replacing."""
