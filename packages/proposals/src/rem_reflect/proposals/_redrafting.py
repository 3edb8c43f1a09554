"""Holding the drafts that an earlier drafter left waiting against today's."""

from collections.abc import Collection, Sequence
from typing import get_args

from msgspec.structs import replace

from rem_reflect import lessons
from rem_reflect.lessons import Draft, Evidence, Known, Source

from ._checks import with_drafted_check
from ._model import Proposal

_WITHOUT_A_MODEL = frozenset(get_args(Source)) - {"model"}


def is_waiting_draft(proposal: Proposal) -> bool:
    """Whether it is a lesson that was drafted without a model and has no verdict."""
    undecided = proposal.status == "pending" and proposal.decided_at is None
    return undecided and proposal.kind == "lesson" and proposal.source in _WITHOUT_A_MODEL


def redrafted(
    waiting: Sequence[tuple[Proposal, Sequence[Evidence]]],
    drafts: Sequence[Draft],
    read: Collection[tuple[str, str]],
) -> list[Proposal]:
    """The waiting drafts in the words of the draft that repeats each, or superseded if none does.

    `read` holds the agent and name of each session behind `drafts`. One that cites any other is left out.
    """
    known = [Known(p.id, p.signature, p.advice, tuple(seen), p.source) for p, seen in waiting]
    repeats: dict[str | None, Draft] = {}
    for draft, match in zip(drafts, lessons.recognise(drafts, known), strict=True):
        repeats.setdefault(match, draft)
    return [
        _in_the_words_of(proposal, repeats.get(proposal.id))
        for proposal, seen in waiting
        if seen and all((each.agent, each.session) in read for each in seen)
    ]


def _in_the_words_of(proposal: Proposal, draft: Draft | None) -> Proposal:
    if draft is None:
        return replace(proposal, status="superseded", note="Its sessions do not show this clearly enough.")
    wording = {"trigger": draft.trigger, "advice": draft.advice, "signature": draft.signature}
    return with_drafted_check(replace(proposal, source=draft.source, confidence=draft.confidence, **wording))
