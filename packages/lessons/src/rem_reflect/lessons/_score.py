"""How much a lesson matters: how sure it is, how often it hurt, and how recently."""

from collections.abc import Iterable
from math import log2

_DAY = 86_400
_HALF_LIFE_DAYS = 45


def score(confidence: float, occasions: Iterable[float], newest: float) -> float:
    """The lesson's rank, higher first. `occasions` has one time for each session that showed the mistake.

    Age counts back from `newest`, the latest session of any kind, so a holiday changes no rank.
    The logarithm keeps one very frequent mistake from outranking every surer but rarer lesson.
    """
    weight = sum(0.5 ** (max(0.0, newest - at) / _DAY / _HALF_LIFE_DAYS) for at in occasions)
    return round(confidence * log2(1 + weight), 4)
