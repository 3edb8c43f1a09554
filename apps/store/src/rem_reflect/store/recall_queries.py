"""The delivery hooks' view of the store: read-only, and on the standard library alone."""

import os
import sqlite3
from collections.abc import Iterator

from rem_reflect.projects import Checkout, locate
from rem_reflect.recall import Lesson, Memory

from .queries import beside

_SQL = beside(__file__)
_COMMON_AT = 300


def open_read_only(folder: str) -> sqlite3.Connection | None:
    path = os.path.join(folder, "reflect.db")
    if not os.path.exists(path):
        return None
    escaped = path.replace("%", "%25").replace("?", "%3f").replace("#", "%23")
    return sqlite3.connect(f"file:{escaped}?mode=ro", uri=True, timeout=0.3)


def project_at(db: sqlite3.Connection, cwd: str, checkout: Checkout | None) -> str:
    row = checkout and db.execute(_SQL["checkout"], (checkout.root,)).fetchone()
    remembered = Checkout(checkout.root, *row) if checkout and row else None
    return locate(cwd, checkout, remembered, lambda place: db.execute(_SQL["place"], (place,)).fetchone())


def lessons(db: sqlite3.Connection, project: str, *, guards_only: bool = False) -> list[Lesson]:
    """The accepted lessons that hold in `project`, best first."""
    return list(map(Lesson._make, db.execute(_SQL["lessons"], (project, guards_only))))


def lessons_matching(db: sqlite3.Connection, project: str, query: str) -> Iterator[Lesson]:
    """Those of them that an FTS5 query finds, the likeliest first."""
    return map(Lesson._make, db.execute(_SQL["sharing_terms"], (query, project)))


def waiting(db: sqlite3.Connection, project: str) -> tuple[int, int]:
    """How many proposals wait for a verdict, and how many of them an agent offered."""
    proposals, offers = db.execute(_SQL["waiting"], (project,)).fetchone()
    return proposals, offers


def calls_since(db: sqlite3.Connection, agent: str, session: str, moment: float) -> int | None:
    """None for a session that has not been read."""
    row = db.execute(_SQL["calls_since"], (moment, agent, session)).fetchone()
    return row[0] if row else None


def slots(db: sqlite3.Connection, project: str) -> dict[str, str]:
    """The project's own come last, and so hide the global ones."""
    return dict(db.execute(_SQL["slots"], (project,)))


def memories(db: sqlite3.Connection, project: str, most: int) -> list[Memory]:
    """The current ones that matter most."""
    return list(map(Memory._make, db.execute(_SQL["memories"], (project, most))))


def memories_sharing(db: sqlite3.Connection, project: str, terms: list[str], most: int) -> list[Memory]:
    """Current ones, by the rare terms that they share. Ranking every match would cost a hook too much."""
    weights: dict[int, float] = {}
    for term in terms:
        rows = db.execute(_SQL["memories_holding"], (f'"{term}"', _COMMON_AT)).fetchall()
        for (row,) in rows if len(rows) < _COMMON_AT else ():
            weights[row] = weights.get(row, 0) + len(rows) ** -0.25
    best = sorted(weights, key=weights.__getitem__, reverse=True)
    return list(map(Memory._make, db.execute(_SQL["memories_at"], (str(best), project, most))))
