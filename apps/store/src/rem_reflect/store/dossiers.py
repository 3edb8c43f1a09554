"""Printed dossiers that wait for an answer, and which entries a model has read and cited."""

from collections.abc import Collection, Sequence

import msgspec
from msgspec.structs import replace

from rem_reflect.learn import Dossier

from .database import Database
from .queries import beside

_SQL = beside(__file__)
_PRINTS_KEPT = 10


def keep(db: Database, printed: Sequence[Dossier], now: float) -> None:
    """Stores the dossiers of one print, and forgets all but the latest prints of their projects."""
    for each in printed:
        db.execute(_SQL["keep"], (each.id, each.project, now, msgspec.json.encode(each).decode()))
    for project in {each.project for each in printed}:
        db.execute(_SQL["trim"], {"project": project, "prints": _PRINTS_KEPT})


def get(db: Database, dossier_id: str) -> Dossier | None:
    row = db.execute(_SQL["get"], (dossier_id,)).fetchone()
    return _decoded(*row) if row else None


def last_printed(db: Database, project: str) -> list[Dossier]:
    return [_decoded(*row) for row in db.execute(_SQL["last_printed"], {"project": project})]


def read_and_cited(db: Database, project: str) -> tuple[frozenset[str], frozenset[str]]:
    """The keys of the entries that a model has read, and of those among them that a lesson cites."""
    rows = db.execute(_SQL["read"], (project,)).fetchall()
    return frozenset(key for key, _ in rows), frozenset(key for key, cited in rows if cited)


def mark_read(db: Database, dossier: Dossier, cited: Collection[str], now: float) -> None:
    rows = ((dossier.project, entry.key, entry.key in cited, now) for entry in dossier.entries)
    db.executemany(_SQL["mark"], rows)


def sessions_by_project(db: Database) -> dict[str, int]:
    """How many sessions each project has, the busiest first."""
    return dict(db.execute(_SQL["projects"]))


def try_writing(db: Database) -> None:
    """Changes nothing, and raises SQLite's error if the store is read-only."""
    db.execute(_SQL["write_nothing"])


def _decoded(project: str, document: str) -> Dossier:
    """The dossier under its project's current name, which may have changed since it was printed."""
    return replace(msgspec.json.decode(document, type=Dossier), project=project)
