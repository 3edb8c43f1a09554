"""Adding up tool calls, so that what an agent does not record stays unknown and dilutes no rate."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TypeVar

from msgspec import Struct

_WITHOUT_RESULTS = frozenset({"cursor"})
_WITHOUT_TOKENS = frozenset({"cursor"})
_Key = TypeVar("_Key", bound=tuple[str, ...])


class Calls(Struct, frozen=True, gc=False):
    """Some calls of one session."""

    agent: str
    session: int
    subagent: bool
    calls: int
    succeeded: int
    failed: int
    denied: int


class Figures(Struct, frozen=True):
    """The main loop's figures, with subagents' beside them."""

    calls: int
    failed: int | None
    failed_pct: float | None
    """Of the calls that ran to their end."""
    denied: int | None
    sessions: int
    subagent_calls: int
    subagent_failed: int | None


class _Sum(Struct):
    calls: int = 0
    succeeded: int = 0
    failed: int = 0
    denied: int = 0
    sessions: set[int] = set()
    has_results: bool = False


def records_results(agent: str) -> bool:
    return agent not in _WITHOUT_RESULTS


def records_tokens(agent: str) -> bool:
    return agent not in _WITHOUT_TOKENS


def percent(part: int | None, whole: int | None) -> float | None:
    return round(100 * part / whole, 1) if part is not None and whole else None


def tally(keyed: Iterable[tuple[_Key, Calls]]) -> dict[_Key, Figures]:
    """The figures for each key, the most called first."""
    sums: dict[_Key, tuple[_Sum, _Sum]] = defaultdict(lambda: (_Sum(), _Sum()))
    for key, some in keyed:
        total = sums[key][some.subagent]
        total.calls += some.calls
        total.succeeded += some.succeeded
        total.failed += some.failed
        total.denied += some.denied
        total.sessions.add(some.session)
        total.has_results |= records_results(some.agent)
    order = sorted(sums, key=lambda key: (-sums[key][0].calls - sums[key][1].calls, key))
    return {key: _figures(*sums[key]) for key in order}


def _figures(main: _Sum, inner: _Sum) -> Figures:
    known = main.has_results or (not main.calls and inner.has_results)
    inner_known = inner.has_results or (not inner.calls and main.has_results)
    return Figures(
        calls=main.calls,
        failed=main.failed if known else None,
        failed_pct=percent(main.failed, main.failed + main.succeeded),
        denied=main.denied if known else None,
        sessions=len(main.sessions),
        subagent_calls=inner.calls,
        subagent_failed=inner.failed if inner_known else None,
    )
