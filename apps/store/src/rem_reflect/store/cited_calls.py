"""The calls behind quotes."""

from msgspec.structs import asdict

from rem_reflect.lessons import Call, Evidence

from .database import Database
from .queries import beside

_SQL = beside(__file__)


def failed(db: Database, cited: Evidence) -> Call | None:
    """The failed or refused call whose output holds the quote, if it is still stored."""
    calls = (Call(*row) for row in db.execute(_SQL["failed"], asdict(cited)))
    return next((call for call in calls if cited.quote in call.output), None)
