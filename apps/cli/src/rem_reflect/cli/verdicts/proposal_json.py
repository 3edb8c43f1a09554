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
from rem_reflect.store import costs, queue, recall_queries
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
    because: str | None = None
    expected_result: str | None = None
    success_criteria: str | None = None
    """With the two before it: why the advice holds, and how to tell that it helped."""
    by_sno: bool = False
    """It is in force because Sno verified it, and the owner has given no verdict."""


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
    lesson = detail_of(proposal, LessonDetail)
    sent = lesson.sno or {}
    return Described(
        **fields,
        project_name=project_name(db, proposal.project),
        evidence=evidence,
        skill=detail_of(proposal, SkillDetail).skill or None,
        offer=asdict(offer) if offer else None,
        rows=rows_of(proposal),
        cost=costs.of(db, proposal) if proposal.kind == "lesson" else None,
        check=lesson.check,
        pinned=lesson.pinned,
        because=_one_line(sent.get("because") or lesson.because),
        expected_result=_one_line(sent.get("expected_result") or lesson.expected_result),
        success_criteria=_one_line(sent.get("success_criteria") or lesson.success_criteria),
        by_sno=lesson.sno is not None and _is_by_sno(db, proposal),
        conflicts=[Rival(p.id, p.status, p.trigger, p.advice) for p in queue.rivals(db, proposal)],
    )


def _is_by_sno(db: Database, lesson: Proposal) -> bool:
    return any(each.id == lesson.id and each.by_sno for each in recall_queries.lessons(db, lesson.project))


def _one_line(text: object) -> str | None:
    return " ".join(text.split()) if isinstance(text, str) else None


def rows_of(finding: Proposal) -> list[dict[str, object]]:
    """The figures behind a finding, or behind a rule that was made from one."""
    return detail_of(finding, FindingDetail).rows


def instant(seconds: float) -> datetime:
    return datetime.fromtimestamp(round(seconds), UTC)
