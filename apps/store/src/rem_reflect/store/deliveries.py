"""What agents were shown or read, imported from the files that hooks append to."""

from collections.abc import Iterable

from msgspec import Struct

from rem_reflect.recall import Delivery

from .database import Database
from .queries import beside

_SQL = beside(__file__)


class Reach(Struct, frozen=True):
    """In how many sessions a lesson was delivered, and in how many it was read in full."""

    delivered: int = 0
    read: int = 0


def add(db: Database, deliveries: Iterable[Delivery]) -> None:
    rows = [(lesson, d.agent, d.session, _moment(d), d.at) for d in deliveries for lesson in d.ids]
    db.executemany(_SQL["add"], rows)


def reach(db: Database) -> dict[str, Reach]:
    """The reach of each lesson that was ever delivered or read, by id."""
    counts = {(lesson, bool(read)): n for lesson, read, n in db.execute(_SQL["counts"])}
    return {key: Reach(counts.get((key, False), 0), counts.get((key, True), 0)) for key, _ in counts}


def _moment(delivery: Delivery) -> str:
    """The moment as it is stored. What only a subagent was told does not make its session a told one."""
    is_told = delivery.moment in ("session-start", "prompt")
    return "subagent" if delivery.subagent and is_told else delivery.moment
