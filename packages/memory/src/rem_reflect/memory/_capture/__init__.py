"""Capturing a session's facts in at most five questions. The caller asks them, so this does no I/O.

Each judgment offers choices and takes only an answer among them. Any other answer is doubt, and doubt keeps the
fact and retires nothing.
"""

from collections.abc import Callable, Sequence
from datetime import tzinfo

from .._facts import Entry
from . import closing, extracting, placing, updating
from .model import Ask, Asking, Captured, Fact, Turn
from .window import window

__all__ = ["Ask", "Captured", "Fact", "Turn", "capture", "window"]


def capture(
    turns: Sequence[Turn],
    blank: Entry,
    known: Sequence[Entry],
    zone: tzinfo,
    zone_named: Callable[[str], tzinfo | None],
) -> Asking[Captured | None]:
    """None where the extraction could not be read. `known` is the project's; `blank` names the session."""
    captured = yield from extracting.extract(turns, blank, known)
    if captured is None:
        return None
    live = [each for each in known if each.state in ("current", "waiting") and each.scope == "project"]
    yield from placing.place(captured, known, live, zone, zone_named)
    captured.facts = [fact for fact in captured.facts if not extracting.is_repeat(fact.entry, known)]
    clashes = yield from closing.find_clashes(captured, live)
    yield from updating.update(captured, clashes, live)
    return captured
