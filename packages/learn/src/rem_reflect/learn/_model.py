"""A dossier, which a model reads, and the lessons that are left of its answer once they are checked."""

from typing import Literal, TypeAlias

from msgspec import Struct

from rem_reflect.lessons import Evidence, Instruction

Author: TypeAlias = Literal["owner", "agent", "tool", "file"]
EntryKind: TypeAlias = Literal["prompt", "failure", "instruction"]


class Span(Struct, frozen=True, gc=False):
    """A run of text with one author, exactly as it is stored. Text that was cut in the middle is two spans."""

    author: Author
    text: str
    line: int


class Occurrence(Struct, frozen=True, gc=False):
    """One place that an entry stands for. In an instruction file there is no agent, session or time."""

    agent: str
    session: str
    file: str
    line: int
    at: float
    spans: tuple[Span, ...]


class Entry(Struct, frozen=True, gc=False):
    """What one tag of a dossier names. Citing it credits all its occurrences; the first is the one shown."""

    tag: str
    kind: EntryKind
    key: str
    """The same in every dossier, unlike the tag. It records what has been read and cited."""
    occurrences: tuple[Occurrence, ...]


class Dossier(Struct, frozen=True):
    """The text of one model call."""

    id: str
    project: str
    text: str
    """The whole prompt."""
    entries: tuple[Entry, ...]
    agents: frozenset[str] = frozenset()
    """The agents whose text it holds."""
    known: tuple[str, ...] = ()
    """The ids of the lessons that it lists."""


class LearnedLesson(Struct, frozen=True, kw_only=True):
    """A lesson of the answer whose quotes were found."""

    trigger: str
    advice: str
    evidence: tuple[Evidence, ...]
    position: int = 0
    """Its place in the answer, which lists the best first."""
    cited: tuple[str, ...] = ()
    """The keys of the entries that it cites."""
    written: tuple[Instruction, ...] = ()
    """The lines of instruction files that it cites."""
    check: str | None = None
    same_as: str | None = None
    conflicts_with: str | None = None
    all_projects: bool = False
    cues: tuple[str, ...] = ()
