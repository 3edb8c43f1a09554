"""Storing the numbered lists that were shown, so that an answer's numbers keep their meaning."""

from rem_reflect.proposals import NumberedList
from rem_reflect.store import notes
from rem_reflect.store.database import Database, transaction

_NOTE = "shown lists"
_MOST_LISTS = 50


def save(db: Database, shown: NumberedList) -> None:
    with transaction(db):
        notes.put_json(db, _NOTE, [shown, *newest_first(db)][:_MOST_LISTS])


def newest_first(db: Database) -> list[NumberedList]:
    return notes.get_json(db, _NOTE, list[NumberedList])
