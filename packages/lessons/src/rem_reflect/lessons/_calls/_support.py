"""Occurrences of a mistake, and how much they prove."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

from msgspec import Struct

from rem_reflect.lessons._model import Call, Evidence, Session

_Value = TypeVar("_Value", bound=Hashable)
_Item = TypeVar("_Item")
_Seen = TypeVar("_Seen", bound="Occurrence")


class Occurrence(Struct, frozen=True, gc=False):
    evidence: Evidence
    session: str
    """The session that it counts towards."""


def cite(session: Session, call: Call, quote: str) -> tuple[Evidence, str]:
    """The fields of an `Occurrence`."""
    line = call.result_line or call.line
    evidence = Evidence(session.agent, session.name, session.file, line, "tool", quote, call.at)
    return evidence, session.parent or session.name


def worked(call: Call) -> bool:
    """A successful call keeps output only when a pipe hid its failure."""
    return call.outcome == "ok" and not call.output


def sessions(seen: Iterable[Occurrence]) -> int:
    return len({each.session for each in seen})


def evidence(seen: Iterable[Occurrence]) -> tuple[Evidence, ...]:
    return tuple(
        sorted({each.evidence for each in seen}, key=lambda each: (each.at, each.session, each.line))
    )


def by_sessions(count: int, one: float, two: float, more: float) -> float:
    """The confidence for a mistake that `count` sessions show."""
    return (0.0, one, two, more)[min(count, 3)]


def grouped(items: Iterable[_Item], key: Callable[[_Item], _Value]) -> dict[_Value, list[_Item]]:
    groups: dict[_Value, list[_Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def ranked(seen: Iterable[_Seen], values: Callable[[_Seen], Iterable[_Value]]) -> list[_Value]:
    """The values, with the one that the most sessions show first."""
    return [value for value, _ in _sessions_by_value(seen, values).most_common()]


def vote(seen: Iterable[_Seen], values: Callable[[_Seen], Iterable[_Value]]) -> tuple[_Value | None, int]:
    """The value that the most sessions show, and how many do. The earliest wins a tie."""
    winners = _sessions_by_value(seen, values).most_common(1)
    return winners[0] if winners else (None, 0)


def _sessions_by_value(seen: Iterable[_Seen], values: Callable[[_Seen], Iterable[_Value]]) -> Counter[_Value]:
    ballots = dict.fromkeys((each.session, value) for each in seen for value in values(each))
    return Counter(value for _, value in ballots)
