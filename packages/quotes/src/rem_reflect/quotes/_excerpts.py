"""Cutting a long session around its events, holding little more than what is kept."""

import heapq
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence

from ._lines import Line

_REACH = 60
# Neighbours share a rank, so that a failure stays with its call and what came next.
_BAND = 4
_FAR = 1 << 30
_GAP_ALLOWANCE = 8


def excerpt(lines: Iterable[Line], rank: Callable[[Line], int | None], limit: int) -> list[Line]:
    """The lines nearest to the events, within `limit` characters. `rank` is 0 for the weightiest event."""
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
    waiting: deque[tuple[int, Line]] = deque()
    since = _FAR
    for line in lines:
        since += 1
        if (own := rank(line)) is not None:
            start = own * _BAND
            since = min(since, start)
            waiting = deque((min(far, start + line.number - each.number), each) for far, each in waiting)
        waiting.append((min(since, _FAR), line))
        if len(waiting) > _REACH:
            far, oldest = waiting.popleft()
            yield far // _BAND, oldest
    yield from ((far // _BAND, each) for far, each in waiting)
