"""What lay between a mistake and its fix, counted from the transcripts.

A mistake whose fix is not found counts for nothing, so every figure is a lower bound.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import log

from msgspec import Struct

from ._model import Call, Evidence

MOST_CALLS_TO_A_FIX = 12
_LONGEST_STEP_SECONDS = 300
_CALLS_OF_A_COSTLY_MISTAKE = 4


class Cost(Struct, frozen=True):
    """Totals over the mistakes whose fix was found. A figure that no agent recorded is None."""

    mistakes: int
    calls: int
    minutes: float | None
    tokens: int | None


class Aftermath(Struct, frozen=True):
    """A failed call and the calls after it, as far as the owner's next words."""

    session: int
    calls: tuple[Call, ...]
    """A call's `at` is 0 where the agent recorded no time."""
    responses: tuple[tuple[float, int], ...] = ()
    """The time and the tokens, without cache reads, of each response of the model during these calls."""


def total_cost(aftermaths: Iterable[Aftermath], fix: str) -> Cost | None:
    """The cost of these mistakes, or None if none was fixed. `fix` is the lesson's command or path, if any.

    Failures on the way to one fix are one mistake, so nothing is counted twice.
    """
    # Imported here because it compiles many patterns, and most commands have no cost to count.
    from ._calls._detours import detour

    found: dict[tuple[int, int], Aftermath] = {}
    for each in sorted(aftermaths, key=lambda each: each.calls[0].line):
        earlier = (call for kept in found.values() if kept.session == each.session for call in kept.calls)
        if each.calls[0] not in earlier and (calls := detour(each.calls[: MOST_CALLS_TO_A_FIX + 1], fix)):
            found[each.session, calls[0].line] = Aftermath(each.session, calls, each.responses)
    if not found:
        return None
    fixed = found.values()
    steps = [(each, start, end) for each in fixed for start, end in _timed_steps(each.calls)]
    tokens = [count for each, start, end in steps for at, count in each.responses if start < at <= end]
    return Cost(
        mistakes=len(fixed),
        calls=sum(len(each.calls) - 1 for each in fixed),
        minutes=round(sum(end - start for _, start, end in steps) / 60, 2) if steps else None,
        tokens=sum(tokens) or None,
    )


def cheapness(cost: Cost | None, evidence: Iterable[Evidence]) -> float:
    """From 1, for mistakes that the next call fixes, down to 0 for those that take four calls or more.

    It is 0 where no cost is known or the owner is quoted, so that neither lowers a rank.
    """
    if cost is None or any(each.speaker == "owner" for each in evidence):
        return 0.0
    return max(0.0, 1 - log(cost.calls / cost.mistakes, _CALLS_OF_A_COSTLY_MISTAKE))


def _timed_steps(calls: Sequence[Call]) -> list[tuple[float, float]]:
    """The times from each call to the next, without pauses, in which the agent may have waited for the owner."""
    times = pairwise(call.at for call in calls)
    return [(start, end) for start, end in times if start and 0 < end - start <= _LONGEST_STEP_SECONDS]
