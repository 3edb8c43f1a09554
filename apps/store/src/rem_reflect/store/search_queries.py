"""Finding rows of the history, and what stands around them."""

from typing import NamedTuple

from rem_reflect.recall.history_search import Call

from . import search_index
from .database import Database
from .queries import beside

_SQL = beside(__file__)
_CALLS_TO_A_FIX = 30


class Filters(NamedTuple):
    project: str | None
    """None for every project."""
    agent: str | None = None
    kinds: tuple[str, ...] = ()
    """Empty for every kind."""
    since: float | None = None
    until: float | None = None


class Row(NamedTuple):
    kind: str
    id: int
    session: int
    source: int
    line: int
    at: float | None
    text: str


class Place(NamedTuple):
    agent: str
    session: str
    project: str | None
    cwd: str | None
    subagent: bool
    parent: str | None
    file: str
    is_gone: bool
    is_transcript: bool


def with_terms(
    db: Database, index: str, terms: str, phrase: str | None, filters: Filters, limit: int
) -> list[Row]:
    """Up to `limit` rows of each kind that match an FTS5 query.

    They are those that hold `phrase` and then the newest or, with no phrase, those with the rarest terms.
    """
    order = _SQL["rarest_first" if phrase is None else "exact_first"]
    matching = _SQL["by_terms"].replace("{index}", index)
    return _found(db, matching, order, filters, terms=terms, phrase=phrase, limit=limit)


def with_text(db: Database, phrase: str, filters: Filters, limit: int) -> list[Row]:
    """The newest `limit` rows of each kind that hold `phrase`. It reads every row."""
    return _found(db, _SQL["by_text"], _SQL["exact_first"], filters, phrase=phrase, limit=limit)


def place_of(db: Database, row: Row) -> Place:
    return Place(*db.execute(_SQL["place"], row._asdict()).fetchone())


def prompt_before(db: Database, row: Row) -> str | None:
    return next((text for (text,) in db.execute(_SQL["prompt_before"], row._asdict())), None)


def reply_after(db: Database, row: Row) -> str | None:
    return next((text for (text,) in db.execute(_SQL["reply_after"], row._asdict())), None)


def calls_from(db: Database, row: Row) -> list[Call]:
    """The call of a command or an error, and those that followed it."""
    return [
        Call(*each) for each in db.execute(_SQL["calls_from"], {**row._asdict(), "limit": _CALLS_TO_A_FIX})
    ]


def latest_files(db: Database) -> list[str]:
    """The transcripts of the latest sessions."""
    return [path for (path,) in db.execute(_SQL["latest_files"])]


def _found(db: Database, matching: str, order: str, filters: Filters, **values: object) -> list[Row]:
    rows = []
    for kind, part in search_index.PARTS.items():
        if kind in filters.kinds or not filters.kinds:
            query = _SQL["found"].format(
                matching=matching.format(rows=search_index.rows_of(kind)), order=order
            )
            rows += [
                Row(kind, *row) for row in db.execute(query, {**filters._asdict(), **values, "part": part})
            ]
    return rows
