"""Everything that the page is made from."""

from collections.abc import Mapping

from msgspec import Struct

from rem_reflect.mining import Figures
from rem_reflect.proposals import Proposal
from rem_reflect.receipts import Measured
from rem_reflect.sno import Account
from rem_reflect.store.daily import Day
from rem_reflect.store.runs import Run
from rem_reflect.store.sends import Sent
from rem_reflect.store.summary import Totals

from ...audit.auditing import Audits
from ...verdicts.proposal_json import Described


class Mistake(Struct, frozen=True):
    lesson: Proposal
    sessions: int
    """How many sessions of the period made it."""


class TopProposals(Struct, frozen=True):
    best: list[Described]
    total: int


class ReportData(Struct, frozen=True, kw_only=True):
    now: float
    since: float | None
    last_run: Run | None
    stored_sessions: int
    """All that the store has, whatever the period."""
    agents: Mapping[str, Totals]
    tools: Mapping[tuple[str, str], Figures]
    """By agent and tool."""
    mistakes: list[Mistake]
    """The most frequent first."""
    proposals: TopProposals
    findings: TopProposals
    receipts: list[Measured]
    audits: Audits
    days: list[Day]
    sends: list[Sent]
    gaps: list[str]
    """Why the figures may be incomplete."""
    from_sno: list[Account] = []
