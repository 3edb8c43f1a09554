"""Cutting the stored conversation down to corrections, and having it read whole again."""

from collections.abc import Callable

from . import notes, search_index
from .database import Database
from .queries import beside

_SQL = beside(__file__)
_WAS_CUT = "prompts were cut"
OLD_BYTES = "cut prompts left bytes"
"""A note that is "yes" until the database's free pages and its backup are rid of what was cut."""


def note_cut(db: Database) -> None:
    notes.put(db, _WAS_CUT, "yes")


def was_cut(db: Database) -> bool:
    return notes.get(db, _WAS_CUT) == "yes"


def cut(db: Database, kept_of: Callable[[str], str]) -> None:
    """Replaces each prompt with `kept_of` it and deletes the agent's words, in the caller's transaction."""
    changes = [(kept, row) for row, text in db.execute(_SQL["with_words"]) if (kept := kept_of(text)) != text]
    db.executemany(_SQL["cut"], changes)
    if db.execute(_SQL["drop_replies"]).rowcount or changes:
        search_index.clear(db)
        note_cut(db)
        notes.put(db, OLD_BYTES, "yes")


def read_again(db: Database) -> None:
    """Makes the next collect read every transcript from its start, in the caller's transaction."""
    db.execute(_SQL["read_again"])
    notes.put(db, _WAS_CUT, "no")
