"""Puts a session's steps in one order, and finds where the agent finished a turn.

A turn was finished if its last step is the agent's prose. One that ends in a call or an interrupt was
cut short, or is still going.
"""

from collections.abc import Iterator
from heapq import merge
from operator import attrgetter

from msgspec.structs import replace

from ._past import PastSession, Step


def timeline(session: PastSession) -> Iterator[Step]:
    """The steps of the agent and its subagents by time. Each one's own order holds, whatever its clock says."""
    main, *subagents = session.threads
    return merge(_with_finishes(main), *subagents, key=attrgetter("at"))


def _with_finishes(steps: list[Step]) -> Iterator[Step]:
    closing: Step | None = None
    for step in steps:
        if step.kind == "reply":
            closing = step
            continue
        if closing and step.kind in ("prompt", "remark"):
            yield replace(closing, kind="finish")
            yield replace(step, kind="prompt")
        elif step.kind != "other":
            yield step
        closing = None
    if closing:
        yield replace(closing, kind="finish")
