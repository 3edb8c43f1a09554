"""What moves between stores."""

from typing import TypeAlias

from msgspec import Struct

from rem_reflect.lessons import Evidence
from rem_reflect.memory import Entry, Slot
from rem_reflect.proposals import Decision, Proposal


class Item(Struct, frozen=True, tag="proposal"):
    """A proposal with its evidence and verdicts. They share a line, so a lost line cannot separate them."""

    proposal: Proposal
    evidence: tuple[Evidence, ...] = ()
    verdicts: tuple[Decision, ...] = ()
    """Oldest first."""


class Page(Struct, frozen=True, tag="page"):
    """The longer explanation behind a lesson."""

    id: str
    agent: str
    session: str
    lesson: str | None
    created_at: float
    page: dict[str, object]


class PageQuote(Struct, frozen=True):
    """A quote on a page. A later proposal from Sno may cite it."""

    page: str
    project: str
    agent: str
    session: str
    file: str
    line: int
    speaker: str
    quote: str
    at: float


class Link(Struct, frozen=True, tag="link"):
    """Ties one of our ids to the id of Sno's judgment on it."""

    kind: str
    local_id: str
    judgment_id: str


class OwedVerdict(Struct, frozen=True):
    """A verdict to report to Sno; `acked` once Sno has confirmed it."""

    judgment_id: str
    item: str
    verdict: str
    all_projects: bool
    acked: bool


class Shown(Struct, frozen=True):
    """One delivery of a lesson to a session."""

    lesson: str
    agent: str
    session: str
    moment: str
    at: float


class Asked(Struct, frozen=True):
    """A version of a session that a model or Sno has had."""

    purpose: str
    agent: str
    session: str
    version: int
    through_line: int
    outcome: str
    run: str
    at: float


class Remembered(Struct, frozen=True, tag="memory"):
    """A memory, with the ids of the memories that replace it."""

    entry: Entry
    successors: tuple[str, ...] = ()


class Pinned(Struct, frozen=True, tag="slot"):
    """A slot with its text."""

    slot: Slot


Record: TypeAlias = Item | Remembered | Pinned | Page | PageQuote | Link | OwedVerdict | Shown | Asked
