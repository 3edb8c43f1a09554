"""The exact test and the interval. Each is a few lines, where SciPy would be most of the install."""

from collections.abc import Sequence
from math import comb, sqrt

from ._model import Observation, Tally

_Z = 1.96


def tally(sessions: Sequence[Observation]) -> Tally:
    """The number of sessions and of repeats, with Wilson's score interval, which holds at zero repeats too."""
    n, repeats = len(sessions), sum(each.repeated for each in sessions)
    if not n:
        return Tally(0, 0, (0.0, 1.0))
    centre = (repeats + _Z**2 / 2) / (n + _Z**2)
    spread = _Z * sqrt(repeats * (n - repeats) / n + _Z**2 / 4) / (n + _Z**2)
    return Tally(n, repeats, (round(max(0.0, centre - spread), 3), round(min(1.0, centre + spread), 3)))


def fisher(control: Tally, treated: Tally) -> float:
    """The one-sided p-value of Fisher's exact test.

    That is the chance that `treated` has this few of the repeats if the groups do not differ.
    """
    repeats = control.repeats + treated.repeats
    ways = (
        comb(treated.sessions, k) * comb(control.sessions, repeats - k) for k in range(treated.repeats + 1)
    )
    return sum(ways) / comb(control.sessions + treated.sessions, repeats)
