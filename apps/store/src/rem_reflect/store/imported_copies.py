"""Counting once the prompts that one agent imported from another."""

from .database import Database
from .queries import beside

_SQL = beside(__file__)


def drop(db: Database) -> None:
    """Deletes each imported prompt whose original is stored, and its quotes in undecided proposals."""
    for row, *place in db.execute(_SQL["copies"]).fetchall():
        db.execute(_SQL["drop_prompt"], (row,))
        db.execute(_SQL["drop_quotes"], place)
