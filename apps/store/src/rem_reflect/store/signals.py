"""What the miners read beside the sessions."""

from rem_reflect.mining.findings import Hit, Workspace

from . import dates
from .database import Database
from .queries import beside
from .scope import Scope, select

_SQL = beside(__file__)


def failed_hooks(db: Database, since: float, now: float) -> list[Hit]:
    return [Hit(*row) for row in select(db, _SQL["failed_hooks"], Scope(since, until=dates.latest(now)))]


def last_active(db: Database, now: float) -> dict[str, float]:
    return dict(db.execute(_SQL["last_active"], (dates.EARLIEST, dates.latest(now))))


def workspaces(db: Database, now: float) -> list[Workspace]:
    return [Workspace(*row) for row in db.execute(_SQL["workspaces"], (dates.EARLIEST, dates.latest(now)))]
