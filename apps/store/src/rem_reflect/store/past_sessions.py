"""Reading sessions back with their subagents, for the replay of checks."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from rem_reflect.audit import PastSession, Step

from .database import Database
from .queries import beside

_SQL = beside(__file__)


class _Row(NamedTuple):
    id: int
    agent: str
    name: str
    project: str
    cwd: str
    parent: str | None
    is_subagent: bool
    last_at: float


def newest_first(
    db: Database, project: str | None, since: float = 0, only: Collection[tuple[str, str]] | None = None
) -> Iterator[PastSession]:
    """The whole of each session that was active after `since`. `only` lists (agent, session) to keep."""
    rows = {(row.agent, row.name): row for row in map(_Row._make, db.execute(_SQL["sessions"]))}
    families: dict[_Row, list[_Row]] = {}
    for row in rows.values():
        families.setdefault(_ancestor(row, rows), []).append(row)
    for main, family in families.items():
        is_wanted = project in (None, main.project) and (only is None or (main.agent, main.name) in only)
        if is_wanted and family[0].last_at >= since:
            threads = [_steps(db, each, main) for each in sorted(family, key=lambda each: each is not main)]
            yield PastSession(main.agent, main.name, main.project, main.cwd, threads)


def _ancestor(row: _Row, rows: dict[tuple[str, str], _Row]) -> _Row:
    """The stored session furthest up from a subagent's."""
    seen = {row}
    while (parent := rows.get((row.agent, row.parent or ""))) and parent not in seen:
        seen.add(row := parent)
    return row


def _steps(db: Database, row: _Row, main: _Row) -> list[Step]:
    given = {
        "session": row.id,
        "subagent": row.is_subagent,
        "name": row.name if row.is_subagent else "",
        "cwd": row.cwd or main.cwd,
        "at": row.last_at,
    }
    return [Step(*step) for step in db.execute(_SQL["steps"], given)]
