"""Shortening a long session to the lines around its important events, without holding it all in memory."""

import heapq
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence

from ._lines import Line

# How many lines before an event count as near it.
_LOOK_BACK = 60
# Lines are kept or dropped in groups of this size, so that a failure stays with its call and what came next.
_GROUP_SIZE = 4
_FAR = 1 << 30
# Room for each line's share of the "left out" notes.
_GAP_ALLOWANCE = 8


def excerpt(lines: Iterable[Line], rank: Callable[[Line], int | None], limit: int) -> list[Line]:
    """The lines nearest to the events, within `limit` characters.

    `rank` gives 0 for the most important events, more for lesser ones, and None for any other line.
    """
    kept: list[tuple[int, int, Line]] = []
    size = 0
    for distance, line in _distances(lines, rank):
        heapq.heappush(kept, (-distance, line.number, line))
        size += len(line.text) + _GAP_ALLOWANCE
        while size > limit:
            size -= len(heapq.heappop(kept)[2].text) + _GAP_ALLOWANCE
    return sorted((line for _, _, line in kept), key=lambda line: line.number)


def listing(lines: Sequence[Line]) -> str:
    """The lines as one text, saying where some are left out."""
    parts, expected = [], 2
    for line in lines:
        if line.number > expected:
            parts.append(f"[lines {expected}-{line.number - 1} left out]\n")
        parts.append(line.text + "\n")
        expected = line.number + 1
    return "".join(parts)


def _distances(lines: Iterable[Line], rank: Callable[[Line], int | None]) -> Iterator[tuple[int, Line]]:
    """Each line with its distance from the nearest event. A lesser event counts as further away."""
    recent: deque[tuple[int, Line]] = deque()
    since_event = _FAR
    for line in lines:
        since_event += 1
        if (event_rank := rank(line)) is not None:
            start = event_rank * _GROUP_SIZE
            since_event = min(since_event, start)
            recent = deque(
                (min(distance, start + line.number - each.number), each) for distance, each in recent
            )
        recent.append((min(since_event, _FAR), line))
        if len(recent) > _LOOK_BACK:
            distance, oldest = recent.popleft()
            yield distance // _GROUP_SIZE, oldest
    yield from ((distance // _GROUP_SIZE, each) for distance, each in recent)
