"""What agents did, grouped for statistics."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from rem_reflect import mining
from rem_reflect.mining import Calls

from .database import Database
from .queries import beside
from .scope import Scope, select

_SQL = beside(__file__)


class Hook(Struct, frozen=True):
    agent: str
    hook: str
    event: str
    command: str
    runs: int
    errors: int
    blocked: int
    cancelled: int
    mean_ms: float | None
    max_ms: int | None


class SkillUse(Struct, frozen=True):
    """How much one skill was used. `loads` and `calls` include subagents; `sessions` does not."""

    skill: str
    loads: int
    calls: int
    sessions: int
    subagent_loads: int
    subagent_calls: int
    last_at: float | None


class Session(Struct, frozen=True):
    agent: str
    session: str
    project: str | None
    cwd: str | None
    branch: str | None
    first_at: float | None
    last_at: float | None
    prompts: int
    calls: int
    subagents: int
    subagent_calls: int
    failed: int | None


class MemoryChange(Struct, frozen=True):
    at: float
    change: str
    path: str
    agent: str
    session: str


def tools(db: Database, scope: Scope) -> Iterator[tuple[str, str, Calls]]:
    """Each tool's name and kind, with its calls in one session."""
    return ((tool, kind, Calls(*rest)) for tool, kind, *rest in select(db, _SQL["tools"], scope))


def references(db: Database, scope: Scope, home: str) -> Iterator[tuple[tuple[str, str], Calls]]:
    """Each thing that a call refers to, such as a file, with those calls in one session."""
    for kind, target, arguments, cwd, *rest in select(db, _SQL["targets"], scope):
        for reference in mining.references(kind, target, arguments, cwd, home):
            yield reference, Calls(*rest)


def blocks(db: Database, scope: Scope) -> Iterator[tuple[str, str, Calls]]:
    """Each hook's message and the tool that it blocked, with those calls in one session."""
    return ((message, tool, Calls(*rest)) for message, tool, *rest in select(db, _SQL["blocks"], scope))


def hooks(db: Database, scope: Scope) -> list[Hook]:
    return [Hook(*row) for row in select(db, _SQL["hooks"], scope)]


def skills(db: Database, scope: Scope) -> list[SkillUse]:
    return [SkillUse(*row) for row in select(db, _SQL["skills"], scope)]


def skills_used(db: Database, scope: Scope) -> dict[str, float]:
    """When each name or folder of a skill was last used. A subagent's use counts."""
    return dict(select(db, _SQL["skills_used"], scope))


def sessions(db: Database, scope: Scope) -> list[Session]:
    """The sessions, without subagents, the latest first."""
    found = (Session(*row) for row in select(db, _SQL["sessions"], scope))
    return [each if mining.records_results(each.agent) else replace(each, failed=None) for each in found]


def memory_changes(db: Database, scope: Scope) -> list[MemoryChange]:
    return [MemoryChange(*row) for row in select(db, _SQL["memory_changes"], scope)]
