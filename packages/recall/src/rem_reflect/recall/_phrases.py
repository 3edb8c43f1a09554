"""What a history says about the owner's words. It is worked out ahead, so that a hook only reads it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from ._terms import terms, without_parts

_PROMPT_CHARACTERS = 300
_MIN_SHARE, _MIN_PROMPTS = 0.02, 5
_MAX_PHRASES = 24


def frequent_words(prompts: Iterable[str]) -> dict[str, float]:
    """The terms that the owner often uses, each with the share of distinct prompts that hold it."""
    distinct = {prompt[:_PROMPT_CHARACTERS] for prompt in prompts}
    counts = Counter(term for prompt in distinct for term in terms(prompt))
    least = max(_MIN_PROMPTS, _MIN_SHARE * len(distinct))
    return {term: count / len(distinct) for term, count in counts.items() if count >= least}


def evidence_phrases(lesson_text: str, quotes: Sequence[str]) -> list[str]:
    """The pairs of terms by which the owner speaks of a lesson's subject, the most used first.

    A pair must be said twice, in two quotes or in a quote and the lesson, and share a term with the lesson.
    """
    own = set(terms(lesson_text))
    counts = Counter(pair for text in {lesson_text, *quotes} for pair in _pairs(text))
    kept = [pair for pair, count in counts.items() if count > 1 and not own.isdisjoint(pair)]
    kept.sort(key=lambda pair: (-counts[pair], pair))
    return [" ".join(pair) for pair in kept[:_MAX_PHRASES]]


def _pairs(text: str) -> set[tuple[str, ...]]:
    """Each two neighbouring terms, in alphabetical order. Paths are left out, as their parts are no phrase."""
    prose = " ".join(piece for piece in text.split() if "/" not in piece)
    return {tuple(sorted(pair)) for pair in pairwise(without_parts(terms(prose)))}
