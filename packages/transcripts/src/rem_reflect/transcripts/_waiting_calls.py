"""Pairs results with calls by id, in readers whose keys are not ids.

Calls of one response may share an id, and are answered in their order. One that an earlier response left
unanswered gets no later result.
"""

from collections.abc import Mapping
from typing import TypeVar

from ._decoding import digest, remember

T = TypeVar("T")


def waiting_with(waiting: Mapping[str, object], call_id: str) -> list[str]:
    """The names under which the calls with this id wait, oldest first."""
    start = digest(call_id)
    return [name for name in waiting if name.startswith(start)]


def wait(waiting: dict[str, T], call_id: str, response: str, call: T, limit: int) -> None:
    """Adds a call that `response` made."""
    start = f"{digest(call_id)} {response} "
    for name in waiting_with(waiting, call_id):
        if not name.startswith(start):
            del waiting[name]
    remember(waiting, f"{start}{len(waiting_with(waiting, call_id))}", call, limit)


def next_waiting(waiting: Mapping[str, object], call_id: str) -> str:
    """The name of the call that a result with this id belongs to, or an empty string."""
    return next(iter(waiting_with(waiting, call_id)), "")
