"""Adds up tool calls. What an agent does not record stays unknown, so that it lowers no failure rate."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TypeVar

from msgspec import Struct

from rem_reflect.agents import AGENTS

_Key = TypeVar("_Key", bound=tuple[str, ...])


class Calls(Struct, frozen=True, gc=False):
    """The counts for a group of calls in one session."""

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
    """The share of finished calls that failed."""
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
    """Whether the agent's transcripts say how each tool call ended."""
    return agent not in AGENTS or AGENTS[agent].records_results


def records_tokens(agent: str) -> bool:
    """Whether the agent's transcripts count tokens."""
    return agent not in AGENTS or AGENTS[agent].records_tokens


def percent(part: int | None, whole: int | None) -> float | None:
    """`part` as a percentage of `whole`, or None if either is unknown or `whole` is 0."""
    return round(100 * part / whole, 1) if part is not None and whole else None


def tally(keyed: Iterable[tuple[_Key, Calls]]) -> dict[_Key, Figures]:
    """The figures for each key, the most called first."""
    sums: dict[_Key, tuple[_Sum, _Sum]] = defaultdict(lambda: (_Sum(), _Sum()))
    for key, group in keyed:
        main, subagents = sums[key]
        total = subagents if group.subagent else main
        total.calls += group.calls
        total.succeeded += group.succeeded
        total.failed += group.failed
        total.denied += group.denied
        total.sessions.add(group.session)
        total.has_results |= records_results(group.agent)
    order = sorted(sums, key=lambda key: (-sums[key][0].calls - sums[key][1].calls, key))
    return {key: _figures(*sums[key]) for key in order}


def _figures(main: _Sum, subagents: _Sum) -> Figures:
    known = main.has_results or (not main.calls and subagents.has_results)
    subagents_known = subagents.has_results or (not subagents.calls and main.has_results)
    return Figures(
        calls=main.calls,
        failed=main.failed if known else None,
        failed_pct=percent(main.failed, main.failed + main.succeeded),
        denied=main.denied if known else None,
        sessions=len(main.sessions),
        subagent_calls=subagents.calls,
        subagent_failed=subagents.failed if subagents_known else None,
    )
