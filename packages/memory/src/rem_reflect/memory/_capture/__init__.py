"""Captures a session's facts with at most five questions to a model. The caller asks them, so this does no I/O.

Each question offers choices, and only an answer among them is used. Any other answer is counted as a doubt:
the fact is kept, and nothing is retired.
"""

from collections.abc import Callable, Sequence
from datetime import tzinfo

from .._facts import Entry
from . import claims, classification, contradictions, repeats, rewrites
from .model import Ask, Captured, Conversation, Fact, Turn
from .window import window

__all__ = ["Ask", "Captured", "Fact", "Turn", "capture", "window"]


def capture(
    turns: Sequence[Turn],
    blank: Entry,
    known: Sequence[Entry],
    zone: tzinfo,
    zone_named: Callable[[str], tzinfo | None],
) -> Conversation[Captured | None]:
    """The session's facts, or None if the model's list of claims could not be read.

    `known` holds the project's entries. `blank` is the template for new ones, with the session and author set.
    """
    captured = yield from claims.extract(turns, blank, known)
    if captured is None:
        return None
    live = [each for each in known if each.state in ("current", "waiting") and each.scope == "project"]
    yield from classification.classify(captured, known, live, zone, zone_named)
    captured.facts = [fact for fact in captured.facts if not repeats.is_word_for_word(fact.entry, known)]
    contradicted = yield from contradictions.compare_with_known(captured, known, live)
    yield from rewrites.retire_or_rewrite(captured, contradicted, live)
    return captured
