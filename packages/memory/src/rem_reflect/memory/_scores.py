"""Scores and orders what a search found."""

from collections.abc import Collection, Mapping
from math import log

from ._facts import Entry

# A retired entry is still shown, as a pointer to its successor, but it ranks lower.
_RETIRED_WEIGHT = 0.6
_USUAL_TERMS = 14
_MEANING_WEIGHT = 0.7
# Below this, the small model finds any two sentences about software alike.
_MIN_COSINE = 0.25


def keyword_scores(
    terms_of: Mapping[str, Collection[str]], holding: Mapping[str, int], total: int
) -> dict[str, float]:
    """BM25 over distinct terms. `holding` counts the texts with each term of the query.

    Memories and lessons have an index each, whose own ranks cannot be compared.
    """
    rarity = {term: log(1 + (max(total - n, 0) + 0.5) / (n + 0.5)) for term, n in holding.items()}
    return {
        key: sum(rarity.get(term, 0) for term in terms) * 2.2 / (1.6 + 0.6 * len(terms) / _USUAL_TERMS)
        for key, terms in terms_of.items()
    }


def fused(keywords: Mapping[str, float], cosines: Mapping[str, float]) -> dict[str, float]:
    """One score for each entry, from its keyword score and its closeness in meaning.

    Scores are mixed, not ranks, so that a weak best keyword hit cannot tie with a strong match in meaning.
    """
    top = max(keywords.values(), default=0) or 1
    keys = keywords.keys() | {key for key, cosine in cosines.items() if cosine >= _MIN_COSINE}
    return {
        key: _MEANING_WEIGHT * cosines.get(key, 0) + (1 - _MEANING_WEIGHT) * keywords.get(key, 0) / top
        for key in keys
    }


def best(entries: Mapping[str, Entry], scores: Mapping[str, float], most: int) -> list[Entry]:
    """Up to `most` entries, best first. Importance raises a score, and being retired lowers it."""

    def weight(entry: Entry) -> tuple[float, float]:
        score = scores[entry.id] * (0.7 + 0.3 * entry.importance)
        if entry.successor:
            score *= _RETIRED_WEIGHT
        return score, entry.said_at

    return sorted((entries[key] for key in sorted(scores)), key=weight, reverse=True)[:most]
