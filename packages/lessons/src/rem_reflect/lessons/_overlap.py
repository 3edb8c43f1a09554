"""What two lessons have in common, in their words and in their evidence."""

import re
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from ._model import Evidence
from ._words import is_negative, same_instruction, terms, topic

_IN_ANY_ADVICE = terms("always never use run make project repo")
_RULED_OUT = re.compile(r"\b(?:not|never|instead of|rather than) ([^,.;]+)")


class Overlap(Struct, frozen=True):
    same_instruction: bool
    """Their advice says the same, in nearly the same words."""
    opposite: bool
    """One asks for what the other rules out, if they are about the same thing."""
    words: float
    """The share of the shorter advice's terms that the other advice has."""
    lines: int
    """How many lines both cite."""
    quoted: int
    """On how many of those lines they quote the same words or the same failure."""
    quotes: int
    """How many different quotes that makes, since one message may have been sent many times."""
    failure: bool
    """Both cite one failed call."""


def overlap(advice: str, evidence: Sequence[Evidence], other: str, others: Sequence[Evidence]) -> Overlap:
    """What the lesson with `advice` and `evidence` shares with the lesson with `other` and `others`."""
    theirs = {(each.agent, each.session, each.line): each.quote for each in others}
    ours = {(each.agent, each.session, each.line): each for each in evidence}
    on_both = [(each, theirs[place]) for place, each in ours.items() if place in theirs]
    quoted = [
        each
        for each, quote in on_both
        if each.speaker == "tool" or quote in each.quote or each.quote in quote
    ]
    one, two = _wording(advice), _wording(other)
    swapped = bool(
        one.ruled_out & (two.terms - two.ruled_out) and two.ruled_out & (one.terms - one.ruled_out)
    )
    opposite = swapped or one.negative != two.negative
    return Overlap(
        same_instruction=not opposite and same_instruction(one.topic, two.topic),
        opposite=opposite,
        words=len(one.terms & two.terms) / max(1, min(len(one.terms), len(two.terms))),
        lines=len(on_both),
        quoted=len(quoted),
        quotes=len({each.quote.casefold() for each in quoted}),
        failure=any(each.speaker == "tool" for each in quoted),
    )


class _Wording(Struct, frozen=True):
    terms: frozenset[str]
    topic: frozenset[str]
    negative: bool
    ruled_out: frozenset[str]


@lru_cache(maxsize=4096)
def _wording(advice: str) -> _Wording:
    ruled_out = terms(" ".join(_RULED_OUT.findall(advice.lower()))) - _IN_ANY_ADVICE
    return _Wording(terms(advice) - _IN_ANY_ADVICE, topic(advice), is_negative(advice), ruled_out)
