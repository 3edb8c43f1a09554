"""Two copies in `backups/`: the owner's decisions, after every change, and the whole store, once a week.

Each copy takes the next number, which the store keeps too. A store with a lower number than a copy
is not the one that was copied: it was lost, or replaced by an older one.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from . import database, memories, notes, queue, reply_floor
from .database import Database, transaction
from .queries import beside

DECISIONS, WHOLE = "decisions.db", "store.db"
_TABLES = (
    *("proposals", "evidence", "verdicts", "memories", "retirements", "slots"),
    *("cloud_links", "cloud_verdicts", "session_versions", "notes", "reply_floor"),
)
PURGING = "purging"
"""A note that is set from a purge's commit until the copies have lost the same rows."""
_SQL = beside(__file__)


def save_decisions(db: Database, path: Path) -> None:
    """Copies the tables that cannot be rebuilt from transcripts to `path`."""
    number = _take_number(db)
    with _replacing(path) as draft:
        db.execute("ATTACH ? AS copy", (str(draft),))
        try:
            db.execute("PRAGMA copy.journal_mode = MEMORY")
            db.execute(f"PRAGMA copy.user_version = {number}")
            db.execute("BEGIN")
            for table in _TABLES:
                db.execute(f"CREATE TABLE copy.{table} AS SELECT * FROM main.{table}")
            db.execute(
                "CREATE TABLE copy.purged AS SELECT agent, name FROM main.sessions WHERE skip = 'purged'"
            )
            db.commit()
        finally:
            db.rollback()
            db.execute("DETACH copy")
    db.execute("DELETE FROM notes WHERE name = ?", (PURGING,))


def save_whole(db: Database, path: Path) -> None:
    """Copies the whole store to `path`. A damaged store fails here, and the earlier copy stays."""
    _take_number(db)
    with _replacing(path) as draft:
        db.execute("VACUUM INTO ?", (str(draft),))


def is_ahead(path: Path, db: Database) -> bool:
    """Whether the copy holds something that the store has lost, so that it must not be replaced."""
    try:
        with _reading(path) as copy:
            number, decisions, slots = _number(copy), decisions_in(copy), slot_texts(copy)
    except sqlite3.Error:
        return False
    if number > _number(db):
        return True
    if notes.get(db, PURGING):
        return False
    # A copy from 0.1.0 has no number to show that the store is a new one.
    if slots and not _number(db) and not notes.get(db, "had slots before numbered backups"):
        return True
    return not decisions <= decisions_in(db)


def decisions_in(db: Database) -> set[str]:
    """A key for each verdict and memory."""
    return {key for (key,) in db.execute(_SQL["decisions"])}


def slot_texts(db: Database) -> set[tuple[str, str, str]]:
    """The project, name and written text of each slot that has some."""
    return set(db.execute(_SQL["slots"]))


def is_sound(path: Path) -> bool:
    """Whether the file passes SQLite's integrity check."""
    try:
        with _reading(path) as db:
            return bool(db.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok")
    except (sqlite3.Error, UnicodeDecodeError):
        return False


def rebuild(folder: Path, whole: Path | None, decisions: Path | None) -> None:
    """Makes a store in `folder` from the whole copy, then applies the newer copy of the decisions."""
    if whole:
        with _reading(whole) as copy, _replacing(folder / database.FILE_NAME) as draft:
            copy.execute("VACUUM INTO ?", (str(draft),))
    with closing(database.connect(str(folder))) as db:
        db.execute("PRAGMA journal_mode = WAL")
        if decisions:
            db.execute("ATTACH ? AS copy", (str(decisions),))
            (number,) = db.execute("PRAGMA copy.user_version").fetchone()
            if number >= _number(db):
                with transaction(db):
                    _restore_decisions(db)
                    db.execute(f"PRAGMA user_version = {number}")


def carry_over(old: Database, new: Database, backed_up_at: float) -> None:
    """Adds to the restored store, `new`, what was made in `old` after the loss.

    That is all of a store that started empty. An older copy gives only what is later than the backup,
    since the rest may have been purged.
    """
    since = 0.0 if _number(new) and not _number(old) else backed_up_at
    new.execute("ATTACH ? AS replaced", (old.execute("PRAGMA database_list").fetchone()[2],))
    with transaction(new):
        for statement in database.statements(_SQL["carry_over"]):
            new.execute(statement, {"since": since})
        known = {entry.id for entry in memories.reaching(new, None)}
        for entry in memories.reaching(old, None):
            if entry.id not in known and entry.said_at >= since:
                memories.save(new, entry)
        _index(new)


def _number(db: Database) -> int:
    return int(db.execute("PRAGMA main.user_version").fetchone()[0])


def _take_number(db: Database) -> int:
    """The next copy's number. It is on the store's disk before any copy has it."""
    number = _number(db) + 1
    db.execute("PRAGMA synchronous = FULL")
    db.execute(f"PRAGMA main.user_version = {number}")
    db.execute("PRAGMA synchronous = NORMAL")
    return number


def _restore_decisions(db: Database) -> None:
    """Replaces the store's decisions with those of the attached copy, and indexes them."""
    for table in _TABLES:
        ours, theirs = (
            {row[1] for row in db.execute(f"PRAGMA {name}.table_info({table})")} for name in ("main", "copy")
        )
        if columns := ", ".join(f'"{name}"' for name in ours & theirs):
            db.execute(f"DELETE FROM main.{table}")
            db.execute(f"INSERT INTO main.{table} ({columns}) SELECT {columns} FROM copy.{table}")
    db.execute(
        "INSERT OR IGNORE INTO sessions (agent, name, source, skip) SELECT *, 0, 'purged' FROM copy.purged"
    )
    reply_floor.set_for_early_copy(db)
    db.execute("DELETE FROM main.notes WHERE name IN (?, ?)", (notes.DELIVERIES_IMPORTED, PURGING))
    _index(db)


def _index(db: Database) -> None:
    for index in ("lesson_terms", "memory_terms"):
        db.execute(f"DELETE FROM {index}")
    for proposal in queue.everything(db):
        queue.save(db, proposal)
    for entry in memories.reaching(db, None):
        memories.save(db, entry)


def _reading(path: Path) -> closing[Database]:
    return closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True))


@contextmanager
def _replacing(path: Path) -> Iterator[Path]:
    """Gives a temporary path that replaces `path` on success. The caller must hold a lock on `path`."""
    path.parent.mkdir(mode=0o700, exist_ok=True)
    draft = path.with_suffix(".draft")
    for leftover in (draft, Path(f"{draft}-journal")):
        leftover.unlink(missing_ok=True)
    draft.touch(0o600)
    try:
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
