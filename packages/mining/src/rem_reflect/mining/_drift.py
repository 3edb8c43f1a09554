"""Whether an agent has begun to write its transcripts in a way that its reader does not follow."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct

# A session that was opened and closed leaves a few lines of bookkeeping and no events.
_FEWEST_LINES = 10
_RECENT = 10
# A header still describes the session when nothing after it is understood.
_HEADER_EVENTS = 2
_UNREAD_PERCENT = 25
_AFFECTED_PERCENT = 30


class SourceYield(Struct, frozen=True, gc=False):
    agent: str
    path: str
    lines: int
    unread: int
    """Lines that were bad or of an unknown type."""
    events: int


class Drift(Struct, frozen=True):
    agent: str
    recent: int
    """How many sources were judged."""
    unread: int
    """Of those, how many hold many unknown or bad records."""
    empty: int
    """Of the others, how many gave no events."""
    example: str


def drift(newest_first: Iterable[SourceYield]) -> list[Drift]:
    """The agents whose recent transcripts are often not understood.

    Each transcript is judged alone, so that one long file neither hides a change nor fakes one.
    """
    recent: dict[str, list[SourceYield]] = defaultdict(list)
    for source in newest_first:
        if source.lines >= _FEWEST_LINES and len(recent[source.agent]) < _RECENT:
            recent[source.agent].append(source)
    found = []
    for agent, sources in sorted(recent.items()):
        affected = [s for s in sources if _is_unread(s) or s.events <= _HEADER_EVENTS]
        if 100 * len(affected) >= _AFFECTED_PERCENT * len(sources):
            unread = sum(map(_is_unread, affected))
            found.append(Drift(agent, len(sources), unread, len(affected) - unread, affected[0].path))
    return found


def _is_unread(source: SourceYield) -> bool:
    return 100 * source.unread >= _UNREAD_PERCENT * source.lines
