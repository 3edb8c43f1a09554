"""A proposal with its evidence, as scripts and the other views get it."""

import os
from datetime import UTC, datetime

from msgspec import Struct
from msgspec.structs import asdict

from rem_reflect.proposals import Proposal, offers
from rem_reflect.store import queue
from rem_reflect.store.database import Database

_NEWEST = 50


class Quote(Struct, frozen=True):
    agent: str
    session: str
    file: str
    line: int
    speaker: str
    quote: str
    at: datetime
    source_gone: bool


class Described(Struct, frozen=True):
    id: str
    kind: str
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


def described(db: Database, proposal: Proposal) -> Described:
    evidence = [
        Quote(
            e.agent, e.session, e.file, e.line, e.speaker, e.quote, instant(e.at), not os.path.exists(e.file)
        )
        for e in queue.evidence(db, proposal.id, _NEWEST)
    ]
    fields = {
        name: getattr(proposal, name) for name in Described.__struct_fields__ if hasattr(proposal, name)
    }
    skill = proposal.detail.get("skill")
    return Described(
        **fields,
        evidence=evidence,
        skill=str(skill) if skill else None,
        offer=asdict(offers.offer_of(proposal)) if "offer" in proposal.detail else None,
        rows=rows_of(proposal),
    )


def rows_of(finding: Proposal) -> list[dict[str, object]]:
    rows = finding.detail.get("rows")
    return [row for row in rows if isinstance(row, dict)] if isinstance(rows, list) else []


def instant(seconds: float) -> datetime:
    return datetime.fromtimestamp(round(seconds), UTC)
