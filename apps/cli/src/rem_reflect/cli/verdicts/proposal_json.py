"""A proposal with its evidence, as scripts and the other views get it."""

import os
from datetime import UTC, datetime

from msgspec import Struct
from msgspec.structs import asdict

from rem_reflect.lessons import Cost
from rem_reflect.proposals import (
    FindingDetail,
    Kind,
    LessonDetail,
    OfferDetail,
    Proposal,
    SkillDetail,
    detail_of,
)
from rem_reflect.store import costs, queue
from rem_reflect.store.database import Database

from ..scope import project_name

_MOST_QUOTES = 50


class Quote(Struct, frozen=True):
    agent: str
    session: str
    file: str
    line: int
    speaker: str
    quote: str
    at: datetime
    source_gone: bool


class Rival(Struct, frozen=True):
    id: str
    status: str
    trigger: str
    advice: str


class Described(Struct, frozen=True):
    id: str
    kind: Kind
    status: str
    source: str
    project: str
    scope: str
    trigger: str
    advice: str
    sessions: int
    note: str
    guard: bool
    trial: bool
    evidence: list[Quote]
    skill: str | None = None
    rows: list[dict[str, object]] = []
    """The figures behind a finding or a rule."""
    offer: dict[str, object] | None = None
    check: str | None = None
    """How a break of the lesson can be seen."""
    project_name: str = ""
    """The project as people know it."""
    conflicts: list[Rival] = []
    """The lessons that contradict it, which accepting it sets aside."""
    pinned: bool = False
    cost: Cost | None = None
    """What lay between its mistakes and their fixes."""


def described(db: Database, proposal: Proposal) -> Described:
    evidence = [
        Quote(
            e.agent, e.session, e.file, e.line, e.speaker, e.quote, instant(e.at), not os.path.exists(e.file)
        )
        for e in queue.evidence(db, proposal.id, _MOST_QUOTES)
    ]
    fields = {
        name: getattr(proposal, name) for name in Described.__struct_fields__ if hasattr(proposal, name)
    }
    offer = detail_of(proposal, OfferDetail).offer
    return Described(
        **fields,
        project_name=project_name(db, proposal.project),
        evidence=evidence,
        skill=detail_of(proposal, SkillDetail).skill or None,
        offer=asdict(offer) if offer else None,
        rows=rows_of(proposal),
        cost=_cost(db, proposal),
        check=detail_of(proposal, LessonDetail).check,
        pinned=detail_of(proposal, LessonDetail).pinned,
        conflicts=[Rival(p.id, p.status, p.trigger, p.advice) for p in queue.rivals(db, proposal)],
    )


def _cost(db: Database, proposal: Proposal) -> Cost | None:
    if proposal.kind != "lesson":
        return None
    return costs.of(db, queue.evidence(db, proposal.id), proposal.signature.fix)


def rows_of(finding: Proposal) -> list[dict[str, object]]:
    """The figures behind a finding, or behind a rule that was made from one."""
    return detail_of(finding, FindingDetail).rows


def instant(seconds: float) -> datetime:
    return datetime.fromtimestamp(round(seconds), UTC)
