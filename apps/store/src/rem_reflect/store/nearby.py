"""What came just before and after a quote in its session."""

from msgspec import Struct

from .database import Database
from .queries import beside

_SQL = beside(__file__)


class Nearby(Struct, frozen=True):
    """The step before a quote, its own step in full, and the next. Each is empty if it is not stored."""

    before: str
    whole: str
    after: str


def around(db: Database, agent: str, session: str, line: int) -> Nearby:
    steps = db.execute(_SQL["steps"], {"agent": agent, "session": session, "line": line}).fetchall()
    own = [(start, label, text) for start, end, label, text in steps if end == line]
    earlier = [label for start, label, _ in own if start < line] or [s[2] for s in steps if s[0] < line]
    later = (label for start, _, label, _ in steps if start > line)
    return Nearby(earlier[-1] if earlier else "", own[0][2] if own else "", next(later, ""))
