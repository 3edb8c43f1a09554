"""Figures for each of the owner's local days."""

from datetime import date

from msgspec import Struct

from .database import Database
from .queries import beside
from .scope import Scope, select
from .summary import Tokens

_SQL = beside(__file__)


class Day(Struct, frozen=True):
    agent: str
    day: date | None
    """None where the transcript gives no usable time."""
    tokens: Tokens


def tokens(db: Database, scope: Scope) -> list[Day]:
    """The tokens that each agent used on each day, oldest first. Subagents are included."""
    found = select(db, _SQL["tokens"], scope)
    return [Day(agent, _date(day), Tokens(*map(int, spent))) for agent, day, *spent in found]


def _date(text: str | None) -> date | None:
    try:
        return date.fromisoformat(text or "")
    except ValueError:
        return None
