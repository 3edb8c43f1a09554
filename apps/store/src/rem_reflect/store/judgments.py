"""The pages, quotes and readings that Sno's replies refer to or add."""

from collections.abc import Iterable

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

from rem_reflect.lessons import Evidence

from .database import Database
from .queries import beside

_SQL = beside(__file__)


class StoredPage(Struct, frozen=True):
    fields: dict[str, object]
    lesson: str | None


def page(db: Database, page_id: str) -> StoredPage | None:
    row = db.execute(_SQL["page"], (page_id,)).fetchone()
    return StoredPage(msgspec.json.decode(row[0]), row[1]) if row else None


def give_lesson(db: Database, page_id: str, lesson: str) -> None:
    db.execute(_SQL["give_lesson"], (lesson, page_id))


def add_quotes(db: Database, page_id: str, quotes: Iterable[tuple[str, Evidence]]) -> None:
    db.executemany(_SQL["add_quote"], [(page_id, project, *astuple(each)) for project, each in quotes])


def quotes(db: Database, page_id: str) -> list[tuple[str, Evidence]]:
    """The page's quotes, each with its project. A local page has the quotes of its lesson."""
    return [(row[0], Evidence(*row[1:])) for row in db.execute(_SQL["quotes"], {"page": page_id})]


def item_of(db: Database, judgment_id: str) -> str | None:
    row = db.execute(_SQL["item_of"], (judgment_id,)).fetchone()
    return str(row[0]) if row else None


def add_reading(db: Database, trace: str, lesson: str, followed: str, effect: str, run: str) -> bool:
    """Records Sno's view of whether a session followed a lesson. Returns False if one was stored."""
    return db.execute(_SQL["add_reading"], (trace, lesson, followed, effect, run)).rowcount == 1


def skipped_sessions(db: Database) -> set[tuple[str, str]]:
    return set(db.execute(_SQL["skipped"]))
