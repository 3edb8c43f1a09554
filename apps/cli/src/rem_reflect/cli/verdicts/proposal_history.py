"""What has happened to a proposal: its verdicts and, for an offer, what came of writing it."""

from datetime import datetime

from msgspec import Struct

from rem_reflect.proposals import Decision, OfferDetail, Proposal, detail_of
from rem_reflect.store import queue
from rem_reflect.store.database import Database

from ..terminal import say
from .proposal_json import instant


class Step(Struct, frozen=True):
    at: datetime
    event: str
    detail: str


def history(db: Database, proposal: Proposal) -> list[Step]:
    """The steps, oldest first."""
    detail = detail_of(proposal, OfferDetail)
    steps = [
        (proposal.created_at, "offered" if detail.offer else "drafted", ""),
        *((each.at, each.verdict, _about(each)) for each in queue.decisions(db, proposal.id)),
        *((each.at, each.event, each.detail) for each in detail.events),
    ]
    return [Step(instant(at), event, text) for at, event, text in sorted(steps, key=lambda step: step[0])]


def print_history(steps: list[Step]) -> None:
    say()
    say("History:")
    for step in steps:
        detail = f": {step.detail}" if step.detail else ""
        say((f"{step.at.astimezone():%Y-%m-%d %H:%M}  ", "dim"), step.event, detail, indent=2)


def _about(decision: Decision) -> str:
    parts = [decision.reason] if decision.reason else []
    if decision.trigger:
        parts.append(f"renamed from “{decision.trigger.before}”")
    if decision.before.advice != decision.after.advice:
        parts.append(f"reworded from “{decision.before.advice}”")
    return "; ".join(parts)
