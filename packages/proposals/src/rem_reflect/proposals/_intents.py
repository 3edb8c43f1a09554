"""What a verdict is about to do outside the store, and what becomes of that if it is interrupted.

A verdict that reached the log stands, with all that it wrote. Any other is taken out of the owner's files again.
An edit that the owner has made since is never lost.
"""

from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from msgspec import Struct

from ._model import Decision


class IntendedWrite(Struct, frozen=True):
    """One file's change. A content of None means that the file does not exist."""

    path: str
    before: bytes | None
    after: bytes | None
    mode: int = 0o644
    """The file's permissions before the change."""
    new_folders: tuple[str, ...] = ()
    """The folders that are made for it, innermost first."""


class Intent(Struct, frozen=True):
    proposal: str
    at: float
    earlier_verdicts: int
    """How many verdicts the proposal had in the log before this one."""
    writes: tuple[IntendedWrite, ...] = ()
    commands: tuple[str, ...] = ()
    """A key for each command that is started."""


class _Hunk(NamedTuple):
    """The lines from `start` up to `end` are replaced by `lines`."""

    start: int
    end: int
    lines: list[bytes]


def was_saved(intent: Intent, log: Sequence[Decision]) -> bool:
    """Whether the intent's verdict is in `log`, the verdicts of its proposal."""
    return any(decision.at == intent.at for decision in log[intent.earlier_verdicts :])


def rolled_back(write: IntendedWrite, now: bytes | None) -> bytes | None:
    """What a file that holds `now` holds without the write. It is `now` if the owner's edit is in the way."""
    if now == write.after:
        return write.before
    if now is None or write.before is None or write.after is None or now == write.before:
        return now
    if b"\0" in now:
        # UTF-16 cannot be cut into lines as bytes.
        return now
    before, after, edited = (each.splitlines(keepends=True) for each in (write.before, write.after, now))
    ours, owners = _hunks(after, before), _hunks(after, edited)
    if _holds_removed_line(before, after, edited) or any(_clash(a, b) for a in ours for b in owners):
        return now
    merged = list(after)
    for start, end, lines in sorted([*ours, *owners], reverse=True):
        merged[start:end] = lines
    ending = b"\r\n" if b"\r\n" in now else b"\n"
    ended = [line if line.endswith((b"\n", b"\r")) else line + ending for line in merged[:-1]]
    return b"".join([*ended, *merged[-1:]])


def _hunks(old: list[bytes], new: list[bytes]) -> list[_Hunk]:
    steps = SequenceMatcher(None, old, new).get_opcodes()
    return [_Hunk(start, end, new[first:last]) for kind, start, end, first, last in steps if kind != "equal"]


def _clash(one: _Hunk, other: _Hunk) -> bool:
    is_same_place = (one.start, one.end) == (other.start, other.end)
    return is_same_place or (one.start < other.end and other.start < one.end)


def _holds_removed_line(before: list[bytes], after: list[bytes], edited: list[bytes]) -> bool:
    """Whether a line that the write removes is there, so it never happened or the owner has reversed it."""
    removed = {line.strip() for line in before} - {line.strip() for line in after} - {b""}
    return any(line.strip() in removed for line in edited)
