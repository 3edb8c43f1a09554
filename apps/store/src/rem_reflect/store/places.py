"""Where sessions ran, and the projects that those places belong to."""

from collections import defaultdict
from collections.abc import Iterable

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


def settle(db: Database, settlement: Settlement) -> None:
    """Stores which project each session and place belongs to. What a renamed project owns moves with it."""
    db.executemany(_SQL["assign"], [(project, s.cwd, s.origin) for s, project in settlement.changed])
    for table in ("proposals", "memories", "slots"):
        db.executemany(
            _SQL["move"].format(table=table), [(new, old) for old, new in settlement.followed.items()]
        )
    db.execute(_SQL["clear_places"])
    db.executemany(_SQL["save_place"], settlement.places)
