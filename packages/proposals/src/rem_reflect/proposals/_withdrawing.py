"""Taking drafts that an earlier drafter made, and today's does not, out of the queue."""

from collections.abc import Collection, Sequence
from typing import get_args

from msgspec.structs import replace

from rem_reflect import lessons
from rem_reflect.lessons import Draft, Evidence, Known, Source

from ._model import Proposal

_WITHOUT_A_MODEL = frozenset(get_args(Source)) - {"model"}


def is_waiting_draft(proposal: Proposal) -> bool:
    """Whether it is a lesson that was drafted without a model and has no verdict."""
    undecided = proposal.status == "pending" and proposal.decided_at is None
    return undecided and proposal.kind == "lesson" and proposal.source in _WITHOUT_A_MODEL


def withdrawn(
    waiting: Sequence[tuple[Proposal, Sequence[Evidence]]],
    drafts: Sequence[Draft],
    read: Collection[tuple[str, str]],
) -> list[Proposal]:
    """The waiting drafts that no draft in `drafts` repeats, superseded.

    `read` holds the agent and name of each session behind `drafts`. One that cites any other session stays.
    """
    known = [Known(p.id, p.signature, p.advice, tuple(seen), p.source) for p, seen in waiting]
    repeated = set(lessons.recognise(drafts, known))
    return [
        replace(proposal, status="superseded", note="Its sessions do not show this clearly enough.")
        for proposal, seen in waiting
        if proposal.id not in repeated and seen and all((each.agent, each.session) in read for each in seen)
    ]
