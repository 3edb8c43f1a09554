"""The miners' inputs and results, and the small functions that they share."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeAlias, TypeVar

from msgspec import Struct

from rem_reflect.lessons import Evidence
from rem_reflect.projects import NO_PROJECT

DAY = 86_400
MOST_ROWS = 20
_MOST_QUOTES = 50
Row: TypeAlias = dict[str, object]
_T = TypeVar("_T")
_Key = TypeVar("_Key", bound=Hashable)


class Finding(Struct, frozen=True, kw_only=True):
    miner: str
    subject: str
    """Together with `miner`, identifies the finding from week to week."""
    project: str = NO_PROJECT
    title: str
    change: str
    rows: list[Row]
    weight: float
    """From 0 to 1: how likely the change is to be worth making."""
    holds_since: float
    """The latest time from which the evidence, alone, still meets the miner's threshold."""
    occasions: tuple[float, ...] = ()
    """One time for each session that showed it."""
    evidence: tuple[Evidence, ...] = ()
    general: bool = False
    """Its change would suit any project, so it is shown and not queued."""


class Hit(Struct, frozen=True, gc=False):
    """One occurrence of something that a miner counts, such as a failed call."""

    project: str
    agent: str
    session: str
    at: float
    name: str
    """The tool, the hook or the kind of correction."""
    detail: str = ""
    cause: str = ""
    quote: Evidence | None = None


class SkillUsage(Struct, frozen=True):
    name: str
    folder: str
    agents: tuple[str, ...]
    changed_at: float
    used_at: float | None


class Document(Struct, frozen=True):
    """An instruction file or a memory file of one agent."""

    agent: str
    path: str
    text: str
    changed_at: float


class Workspace(Struct, frozen=True):
    """A folder that an agent worked in, and that still exists."""

    folder: str
    sessions: int
    last_at: float


class Surroundings(Struct, frozen=True, kw_only=True):
    now: float
    since: float = 0.0
    last_active: dict[str, float] = {}
    """When each agent last ran."""
    failed_hooks: Sequence[Hit] = ()
    """`detail` is the command and `cause` the exit code."""
    skills: Sequence[SkillUsage] = ()
    instructions: Sequence[Document] = ()
    memories: Sequence[Document] = ()
    workspaces: Sequence[Workspace] = ()


def grouped(items: Iterable[_T], key: Callable[[_T], _Key]) -> dict[_Key, list[_T]]:
    """The items grouped by `key`, the largest group first."""
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return dict(sorted(groups.items(), key=lambda group: -len(group[1])))


def occasions(hits: Iterable[Hit]) -> tuple[float, ...]:
    """The time of the last hit in each session."""
    return tuple({(hit.agent, hit.session): hit.at for hit in sorted(hits, key=lambda h: h.at)}.values())


def quotes(hits: Iterable[Hit]) -> tuple[Evidence, ...]:
    """The hits' quotes, newest first, up to a limit."""
    return tuple(hit.quote for hit in sorted(hits, key=lambda h: -h.at) if hit.quote)[:_MOST_QUOTES]


def nth_newest(times: Iterable[float], n: int) -> float:
    return sorted(times)[-n]


def project_of(projects: Iterable[str]) -> str:
    """The one project in `projects`, or `NO_PROJECT` if there are several."""
    distinct = set(projects)
    return distinct.pop() if len(distinct) == 1 else NO_PROJECT


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def name_list(names: Sequence[str], most: int = 3) -> str:
    """The first names in backticks, followed by "and N more"."""
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(f"`{name}`" for name in names[:most]) + more
