"""The delivery hooks' view of the store: read-only, and on the standard library alone."""

import json
import os
from collections.abc import Callable, Iterator

from rem_reflect.projects import Checkout, locate
from rem_reflect.recall import OPENING_MEMORIES, Lesson, Memory, Rule

from .bare_sqlite import Connection, connect
from .queries import beside
from .slot_seeds import seed_of

_SQL = beside(__file__)
_COMMON_TERM_MATCHES = 300


def open_read_only(folder: str) -> Connection | None:
    path = os.path.join(folder, "reflect.db")
    if not os.path.exists(path):
        return None
    escaped = path.replace("%", "%25").replace("?", "%3f").replace("#", "%23")
    return connect(f"file:{escaped}?mode=ro", uri=True, timeout=0.3)


def project_at(
    db: Connection, cwd: str, checkout: Checkout | None, real_host: Callable[[str], str] = str
) -> str:
    row = checkout and db.execute(_SQL["checkout"], (checkout.root,)).fetchone()
    remembered = Checkout(checkout.root, *row) if checkout and row else None
    return locate(
        cwd, checkout, remembered, lambda place: db.execute(_SQL["place"], (place,)).fetchone(), real_host
    )


def lessons(
    db: Connection, project: str, *, guards_only: bool = False, to_tell: bool = False
) -> list[Lesson]:
    """The accepted lessons that hold in `project`: the owner's own rules, then the others, each best first.

    `to_tell` leaves out those that an instruction file or another lesson tells.
    """
    return list(map(Lesson._make, db.execute(_SQL["lessons"], (project, guards_only, to_tell))))


def pins(db: Connection) -> set[str]:
    """The ids of the pinned lessons of all projects."""
    return {lesson for (lesson,) in db.execute(_SQL["pins"])}


def has_guards(db: Connection) -> bool:
    """Whether an accepted lesson of any project is a guard."""
    return db.execute(_SQL["any_guard"]).fetchone() is not None


def has_rules(db: Connection) -> bool:
    """Whether an accepted lesson of any project has a check."""
    return db.execute(_SQL["any_rule"]).fetchone() is not None


def rules(db: Connection, project: str) -> list[Rule]:
    """The accepted lessons with a check that hold in `project`, best first."""
    rows = db.execute(_SQL["rules"], (project,))
    return [Rule(Lesson._make(lesson), sentence, bool(guard)) for *lesson, sentence, guard in rows]


def sentences_elsewhere(db: Connection, project: str) -> list[str]:
    """The sentences of the accepted checks that hold only in other projects."""
    return [sentence for (sentence,) in db.execute(_SQL["sentences_elsewhere"], (project,))]


def lessons_matching(db: Connection, project: str, query: str) -> Iterator[Lesson]:
    """The project's accepted lessons that an FTS5 query finds, the best match first."""
    return map(Lesson._make, db.execute(_SQL["sharing_terms"], (query, project)))


def owner_words(db: Connection, ids: list[str]) -> tuple[dict[str, float], dict[str, list[str]]]:
    """The owner's frequent words, and these lessons' phrases. A store that awaits its upgrade has neither."""
    if not db.execute(_SQL["has_owner_words"]).fetchone():
        return {}, {}
    rows = db.execute(_SQL["phrases"], (json.dumps(ids),))
    phrases = {lesson: joined.split(",") for lesson, joined in rows}
    return dict(db.execute(_SQL["frequent_words"])), phrases


def waiting(db: Connection, project: str) -> tuple[int, int]:
    """How many proposals wait for a verdict, and how many of them an agent offered."""
    proposals, offers = db.execute(_SQL["waiting"], (project,)).fetchone()
    return proposals, offers


def calls_since(db: Connection, agent: str, session: str, moment: float) -> int | None:
    """How many tool calls the session has made since `moment`, or None if it has not been read."""
    row = db.execute(_SQL["calls_since"], (moment, agent, session)).fetchone()
    return row[0] if row else None


def memory_stamps(db: Connection, folder: str) -> dict[str, str] | None:
    """The stamp that each of an agent's memory files had at the last look, or None before the first."""
    row = db.execute(_SQL["memory_stamps"], (folder,)).fetchone()
    return json.loads(row[0]) if row else None


def slots(db: Connection, project: str) -> dict[str, str]:
    """The text of each slot, by name. A project's slot hides a seeded one, which hides the global one."""
    return dict(db.execute(_SQL["slots"], (project, seed_of(db, project))))


def opening_memories(db: Connection, project: str) -> list[Memory]:
    """The most important current memories, as many as an opening block lists."""
    return list(map(Memory._make, db.execute(_SQL["memories"], (project, OPENING_MEMORIES))))


def memories_sharing(db: Connection, project: str, terms: list[str], most: int) -> list[Memory]:
    """Current memories that contain some of `terms`, those with the rarest terms first.

    A very common term is ignored, because ranking all its matches would take a hook too long.
    """
    weights: dict[int, float] = {}
    for term in terms:
        rows = db.execute(_SQL["memories_holding"], (f'"{term}"', _COMMON_TERM_MATCHES)).fetchall()
        if len(rows) >= _COMMON_TERM_MATCHES:
            continue
        for (row,) in rows:
            weights[row] = weights.get(row, 0) + len(rows) ** -0.25
    best = sorted(weights, key=weights.__getitem__, reverse=True)
    return list(map(Memory._make, db.execute(_SQL["memories_at"], (str(best), project, most))))
