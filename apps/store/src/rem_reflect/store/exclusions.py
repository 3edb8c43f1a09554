"""Keeping sessions out of the store, and letting them back in."""

from collections.abc import Collection

from msgspec import Struct

from rem_reflect.projects import EXCLUDED, is_excluded

from . import places
from .database import Database
from .events import forget_session
from .queries import beside

_SQL = beside(__file__)


class Skipped(Struct, frozen=True):
    agent: str
    session: str
    reason: str


def apply(db: Database, exclude: Collection[str]) -> None:
    """Deletes what is excluded, unless it has had a verdict. What is allowed again will be read again."""
    exclude = places.with_current_names(db, exclude)
    for row, agent, name, cwd, project, skip in db.execute(_SQL["sessions"], (EXCLUDED,)).fetchall():
        excluded = is_excluded(cwd, project, exclude)
        if excluded and not skip:
            db.execute(_SQL["set_skip"], (EXCLUDED, row))
            forget_session(db, row)
            db.execute(_SQL["forget_evidence"], (agent, name))
            db.execute(_SQL["forget_unproven"])
        elif skip and not excluded:
            db.execute(_SQL["set_skip"], (None, row))
            db.execute(_SQL["reread"], (row,))


def skipped(db: Database) -> list[Skipped]:
    return [Skipped(*row) for row in db.execute(_SQL["skipped"])]
