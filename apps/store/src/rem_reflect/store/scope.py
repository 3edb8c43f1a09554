"""Which part of the history a statistic covers.

In a statement, `{sessions}` is the condition on sessions `s`, and `{events}` joins events `e` to them.
"""

import sqlite3

from msgspec import Struct
from msgspec.structs import asdict

from . import dates
from .database import Database
from .queries import beside

_SQL = beside(__file__)


class Scope(Struct, frozen=True):
    since: float | None = None
    agent: str | None = None
    project: str | None = None
    until: float | None = None


def window(since: float | None, now: float, agent: str | None = None, project: str | None = None) -> Scope:
    """The scope from `since` to `now`. With no start it holds everything, even what is dated ahead."""
    return Scope(since, agent, project, dates.latest(now)) if since else Scope(None, agent, project)


def select(db: Database, statement: str, scope: Scope) -> sqlite3.Cursor:
    whole = statement.replace("{events}", _SQL["events"]).replace("{sessions}", _SQL["sessions"])
    return db.execute(whole, asdict(scope))


def projects(db: Database) -> list[str]:
    return [project for (project,) in db.execute(_SQL["projects"])]


def top_folder(db: Database, project: str) -> str | None:
    """The project's checkout, or else the highest folder that one of its sessions started in."""
    (folder,) = db.execute(_SQL["top_folder"], (project,)).fetchone()
    return str(folder) if folder else None


def folders(db: Database, scope: Scope) -> list[str]:
    """Where sessions started, at any time."""
    return [folder for (folder,) in select(db, _SQL["folders"], scope)]
