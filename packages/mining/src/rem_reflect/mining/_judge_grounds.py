"""What a finding is judged on."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from hashlib import sha256


def marks(
    occurrences: Iterable[tuple[str, str, int]], rows: Iterable[Mapping[str, object]]
) -> frozenset[str]:
    """One for each piece of evidence. Figures move with the window, so they are never new evidence."""
    pieces = [repr(each) for each in occurrences] or [
        repr(sorted((name, value) for name, value in row.items() if isinstance(value, str))) for row in rows
    ]
    return frozenset(sha256(piece.encode()).hexdigest()[:12] for piece in pieces)


def most_relevant(
    lines: Sequence[str], subject: str, room: int, terms: Callable[[str], Iterable[str]]
) -> list[int]:
    """The places of the lines that fit in `room` characters. Those nearest to `subject` are kept first."""
    wanted, kept = set(terms(subject)), []
    for place in sorted(range(len(lines)), key=lambda at: -len(wanted.intersection(terms(lines[at])))):
        if len(lines[place]) <= room:
            room -= len(lines[place])
            kept.append(place)
    return sorted(kept)
