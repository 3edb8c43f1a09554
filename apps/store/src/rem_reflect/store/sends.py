"""The record of everything that was sent, which is also the daily budget's ledger."""

from msgspec import Struct
from msgspec.structs import astuple

from rem_reflect.consent import Spending

from .database import Database
from .queries import beside

_SQL = beside(__file__)


class Outgoing(Struct, frozen=True):
    at: float
    day: str
    run: str
    purpose: str
    destination: str
    about: str
    reserved_tokens: int = 0


class Ending(Struct, frozen=True):
    status: str = "answered"
    reason: str | None = None
    delivered: bool = True
    input_tokens: int | None = None
    output_tokens: int | None = None


class Sent(Struct):
    id: int
    at: float
    run: str
    purpose: str
    destination: str
    about: str
    status: str
    reason: str | None
    delivered: bool
    characters: int
    input_tokens: int | None
    output_tokens: int | None

    def __post_init__(self) -> None:
        self.delivered = bool(self.delivered)


def spent(db: Database, day: str) -> Spending:
    """The calls and tokens used on this day. A call with unknown tokens counts those it reserved."""
    calls, tokens = db.execute(_SQL["spent"], (day,)).fetchone()
    return Spending(calls, int(tokens))


def why_stopped(db: Database, day: str, provider: str) -> str | None:
    """Why calls to this provider were stopped for the day, if they were."""
    row = db.execute(_SQL["stopped"], (day, provider)).fetchone()
    return None if row is None else str(row[0])


def begin(db: Database, outgoing: Outgoing, text: str) -> int:
    """Records a send before it is made, and returns its row."""
    return db.execute(_SQL["begin"], (*astuple(outgoing), len(text), text)).lastrowid or 0


def finish(db: Database, row: int, ending: Ending) -> None:
    db.execute(_SQL["finish"], (*astuple(ending), row))


def listed(db: Database, since: float = 0, row: int | None = None) -> list[Sent]:
    """The recorded sends, newest first."""
    return [Sent(*each) for each in db.execute(_SQL["list"], (since, row))]


def text(db: Database, row: int) -> str | None:
    found: str | None = db.execute(_SQL["text"], (row,)).fetchone()[0]
    return found


def purposes(db: Database, day: str) -> set[str]:
    return {purpose for (purpose,) in db.execute(_SQL["purposes"], (day,))}
