"""The search indexes of a 0.1.0 store hold other stems than today's."""

import lzma
import sqlite3
from contextlib import closing

import pytest

from generate import stored
from rem_reflect import recall
from rem_reflect.store import database, memories, queue

RELEASE = stored.STORES / "0.1.0"
TEXT, OLD_TERMS = "Normalize each string with oakum", "normaliz each str oakum"


@pytest.fixture
def old_store(machine):
    """Every lesson and memory says TEXT, indexed as 0.1.0 indexed it."""
    machine.configure((RELEASE / "config.toml").read_text())
    path = machine.store / "reflect.db"
    path.write_bytes(lzma.decompress((RELEASE / "reflect.db.xz").read_bytes()))
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE proposals SET advice = ?", (TEXT,))
        db.execute("UPDATE memories SET text = ?", (TEXT,))
        db.execute("UPDATE lesson_terms SET terms = ?", (OLD_TERMS,))
        db.execute("UPDATE memory_terms SET terms = ?", (OLD_TERMS,))
    return machine.store


def test_opening_the_store_indexes_everything_as_saving_it_would(old_store):
    with closing(database.connect(str(old_store))) as db:

        def matches(index, word):
            query = f"SELECT rowid, terms FROM {index} WHERE {index} MATCH ? ORDER BY rowid"
            return db.execute(query, (recall.any_of(recall.terms(word)),)).fetchall()

        indexes = ("lesson_terms", "memory_terms")
        migrated = [matches(index, "strings") for index in indexes]
        assert all(migrated)
        assert not any(matches(index, "str") for index in indexes)
        for proposal in queue.everything(db):
            queue.save(db, proposal)
        for entry in memories.reaching(db, None):
            memories.save(db, entry)
        assert [matches(index, "strings") for index in indexes] == migrated


def test_a_hook_delivers_from_a_store_that_is_not_yet_migrated(machine, old_store):
    root = machine.repository("shop", stored.REMOTE)
    before = (old_store / "reflect.db").read_bytes()
    assert TEXT in machine.context(root, "prompt", prompt="normalize the oakum strings")
    assert (old_store / "reflect.db").read_bytes() == before


def test_another_form_of_a_word_is_found_once_the_store_is_migrated(machine, old_store):
    text = "Миграции запускает дежурный"
    with closing(sqlite3.connect(old_store / "reflect.db")) as db, db:
        db.execute("UPDATE proposals SET advice = ?", (text,))
        db.execute("UPDATE memories SET text = 'Die Rechnungen prüfen'")
        db.execute("UPDATE lesson_terms SET terms = ?", (text.lower(),))
    root = machine.repository("shop", stored.REMOTE)
    assert text in machine.context(root, "prompt", prompt="дежурный запускает миграции")
    with closing(database.connect(str(old_store))) as db:
        for index, word in (("lesson_terms", "миграция"), ("memory_terms", "Rechnung")):
            query = recall.any_of(recall.search_terms(word, is_query=True))
            assert db.execute(f"SELECT 1 FROM {index} WHERE {index} MATCH ?", (query,)).fetchone()
