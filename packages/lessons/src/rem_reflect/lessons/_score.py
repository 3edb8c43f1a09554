"""How much a lesson matters: how sure it is, how often it hurt, and how recently."""

from collections.abc import Iterable
from math import log2

_DAY = 86_400
_HALF_LIFE_DAYS = 45


def score(confidence: float, occasions: Iterable[float], newest: float) -> float:
    """`occasions` has one time for each session that showed the mistake.

    Age counts back from `newest`, the latest session of any kind, so a holiday changes no rank.
    The logarithm stops one nuisance from burying every sure lesson that is seen less often.
    """
    weight = sum(0.5 ** (max(0.0, newest - at) / _DAY / _HALF_LIFE_DAYS) for at in occasions)
    return round(confidence * log2(1 + weight), 4)
