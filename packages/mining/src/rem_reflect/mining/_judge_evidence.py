"""Identifies a finding's evidence, and picks the existing rules to show the judge."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from hashlib import sha256


def marks(
    occurrences: Iterable[tuple[str, str, int]], rows: Iterable[Mapping[str, object]]
) -> frozenset[str]:
    """A short hash of each occurrence, or of each row if there are no occurrences.

    A row's numbers are left out: they change as the time window moves, which is not new evidence.
    """
    pieces = [repr(each) for each in occurrences] or [
        repr(sorted((name, value) for name, value in row.items() if isinstance(value, str))) for row in rows
    ]
    return frozenset(sha256(piece.encode()).hexdigest()[:12] for piece in pieces)


def most_relevant(
    lines: Sequence[str], subject: str, room: int, terms: Callable[[str], Iterable[str]]
) -> list[int]:
    """The indexes of the lines that fit in `room` characters, preferring those that share terms with `subject`."""
    wanted, kept = set(terms(subject)), []
    for index in sorted(range(len(lines)), key=lambda at: -len(wanted.intersection(terms(lines[at])))):
        if len(lines[index]) <= room:
            room -= len(lines[index])
            kept.append(index)
    return sorted(kept)
