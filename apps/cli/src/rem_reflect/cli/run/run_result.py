"""The result of a run, and the sentences that describe it."""

from typing import TYPE_CHECKING

from msgspec import Struct

from rem_reflect.ingest.collecting import Collected
from rem_reflect.proposals import Decision

from ..history.troubles import troubles
from ..models.gateway import Preview
from ..terminal import count
from ..verdicts.proposal_json import Described, instant

if TYPE_CHECKING:
    from rem_reflect.sno import Account


class RunResult(Struct, frozen=True, kw_only=True):
    id: str
    status: str = "success"
    since: float
    collected: Collected
    sessions: int
    sessions_in_window: int
    new: int
    pending: int
    proposals: list[Described]
    """The best of those pending."""
    written: list[Described]
    """Those that the project's instructions already say."""
    flagged: list[Described]
    """Accepted ones that are back in the queue."""
    agent_verdicts: list[Decision]
    notices: list[str]
    would_send: list[Preview]
    report: str
    from_sno: list["Account"] = []
    """What Sno said in the replies that this run applied."""


def headline(result: RunResult) -> str:
    """The first thing that a run prints: what it read and what it found."""
    if not result.sessions:
        could = "could be read" if result.collected.problems else "were found"
        return "\n".join([f"No sessions {could}. Looked in:", *(f"  {x}" for x in result.collected.looked)])
    day = f"{instant(result.since).astimezone():%Y-%m-%d}" if result.since else ""
    if not result.sessions_in_window:
        older = count(result.sessions, "session")
        return f"Found {older}, but none since {day}. To learn from them all: rem-reflect run --since all"
    read = f"Read {count(result.sessions_in_window, 'session')}{f' since {day}' if day else ''}"
    if not result.pending:
        return f"{read} and found no new lesson."
    return f"{read}: {count(result.new, 'new lesson')}, {result.pending:,} waiting for your verdict."


def remarks(result: RunResult) -> list[str]:
    """The lines that follow the proposals: problems, verdicts that agents gave, and notices."""
    by_agents = [
        f"An agent ran `{each.verdict} {each.proposal}`. To take it back: rem-reflect undo {each.proposal}"
        for each in result.agent_verdicts
    ]
    return [*troubles(result.collected), *by_agents, *result.notices]


def sections(result: RunResult) -> list[tuple[str, list[Described]]]:
    """The lists of proposals that are not empty, each with its title."""
    titled = [
        ("Waiting for your verdict", result.proposals),
        ("Written down but ignored", result.written),
        ("Accepted, but worth another look", result.flagged),
    ]
    return [(title, proposals) for title, proposals in titled if proposals]
