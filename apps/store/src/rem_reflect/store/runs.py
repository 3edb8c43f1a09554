"""The log of runs."""

from msgspec import Struct

from .database import Database
from .queries import beside

_SQL = beside(__file__)


class Run(Struct, frozen=True):
    name: str
    trigger: str
    started_at: float
    status: str
    error: str | None


def start(db: Database, name: str, trigger: str, at: float) -> int:
    return db.execute(_SQL["start"], (name, trigger, at)).lastrowid or 0


def finish(db: Database, row: int, error: str | None = None) -> None:
    db.execute(_SQL["finish"], ("failed" if error else "success", error, row))


def last(db: Database, trigger: str | None = None) -> Run | None:
    row = db.execute(_SQL["last"], (trigger,)).fetchone()
    return None if row is None else Run(*row)
