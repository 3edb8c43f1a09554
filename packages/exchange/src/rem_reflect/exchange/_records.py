"""What moves between stores."""

from typing import TypeAlias

from msgspec import Struct

from rem_reflect.lessons import Evidence
from rem_reflect.memory import Entry, Slot
from rem_reflect.proposals import Decision, Proposal


class Item(Struct, frozen=True, tag="proposal"):
    """A proposal travels with its log, so that a lost line cannot part them."""

    proposal: Proposal
    evidence: tuple[Evidence, ...] = ()
    verdicts: tuple[Decision, ...] = ()
    """Oldest first."""


class Page(Struct, frozen=True, tag="page"):
    id: str
    agent: str
    session: str
    lesson: str | None
    created_at: float
    page: dict[str, object]


class PageQuote(Struct, frozen=True):
    """A later proposal from Sno may rest on a page's quotes."""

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
    kind: str
    local_id: str
    judgment_id: str


class OwedVerdict(Struct, frozen=True):
    judgment_id: str
    item: str
    verdict: str
    all_projects: bool
    acked: bool


class Shown(Struct, frozen=True):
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
    entry: Entry
    successors: tuple[str, ...] = ()


class Pinned(Struct, frozen=True, tag="slot"):
    slot: Slot


Record: TypeAlias = Item | Remembered | Pinned | Page | PageQuote | Link | OwedVerdict | Shown | Asked
