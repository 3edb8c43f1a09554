"""Where sessions ran, and the projects that those places belong to."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from rem_reflect.projects import Checkout, Settlement, Start

from .database import Database
from .queries import beside

_SQL = beside(__file__)
_FILES_PER_FOLDER = 2000


def checkouts(db: Database) -> list[Checkout]:
    return [Checkout(*row) for row in db.execute(_SQL["checkouts"])]


def add_checkout(db: Database, checkout: Checkout) -> None:
    db.execute(_SQL["add_checkout"], (checkout.root, checkout.birth, checkout.project))


def moves(db: Database) -> dict[str, str]:
    return dict(db.execute(_SQL["moves"]))


def save_moves(db: Database, now_on_disk: Iterable[Checkout], moved: dict[str, str]) -> None:
    db.executemany(_SQL["save_checkout"], [(c.root, c.birth, c.project) for c in now_on_disk])
    db.execute(_SQL["clear_moves"])
    db.executemany(_SQL["save_move"], moved.items())


def starts(db: Database) -> list[Start]:
    """Where sessions started, oldest first. A subagent that recorded no folder is given its parent's."""
    db.execute(_SQL["inherit_folder"])
    return [Start(*row) for row in db.execute(_SQL["starts"])]


def clues(db: Database) -> dict[str, list[tuple[str, str]]]:
    found = defaultdict(list)
    for cwd, kind, value in db.execute(_SQL["clues"]):
        found[cwd].append((kind, value))
    return found


def files(db: Database) -> dict[str, set[str]]:
    found: dict[str, set[str]] = defaultdict(set)
    for cwd, path in db.execute(_SQL["files"]):
        if len(found[cwd]) < _FILES_PER_FOLDER:
            found[cwd].add(path)
    return found


def ids(db: Database) -> list[str]:
    """Every project id that the store holds."""
    return [project for (project,) in db.execute(_SQL["ids"]) if project]


def former_names(db: Database) -> dict[str, str]:
    """The project that each id which is out of use has become."""
    return dict(db.execute(_SQL["former_names"]))


def with_current_names(db: Database, exclude: Collection[str]) -> set[str]:
    """`exclude`, and the projects that its former names have become."""
    former = former_names(db) if exclude else {}
    return {*exclude, *(former[name] for name in exclude if name in former)}


def settle(db: Database, settlement: Settlement) -> set[str]:
    """Stores which project each session and place belongs to. Returns the projects that gained proposals.

    What a renamed project owns moves with it.
    """
    db.executemany(_SQL["assign"], [(project, s.cwd, s.origin) for s, project in settlement.changed])
    followed = {old: new for old, new in settlement.followed.items() if old != new}
    gained = {new for old, new in followed.items() if _move(db, old, new)}
    in_use = {project for _, project, _ in settlement.places}
    former = {old: followed.get(new, new) for old, new in former_names(db).items()} | followed
    db.execute(_SQL["clear_places"])
    db.executemany(_SQL["save_place"], settlement.places)
    db.executemany(_SQL["save_former_name"], [pair for pair in former.items() if pair[0] not in in_use])
    return gained


def _move(db: Database, old: str, new: str) -> bool:
    """Gives one project's belongings to another. Returns whether any was a proposal."""
    names = {"old": old, "new": new}
    for statement in ("rename_findings", "join_slots", "drop_joined_slots"):
        db.execute(_SQL[statement], names)
    for table in ("memories", "slots", "page_quotes", "dossiers", "read_entries"):
        db.execute(_SQL["move"].format(table=table), names)
    return db.execute(_SQL["move"].format(table="proposals"), names).rowcount > 0
