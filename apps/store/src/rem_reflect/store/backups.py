"""Two copies in `backups/`: the owner's decisions, after every change, and the whole store, once a week."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from . import database, memories, queue
from .database import Database, transaction

DECISIONS, WHOLE = "decisions.db", "store.db"
_TABLES = (
    *("proposals", "evidence", "verdicts", "memories", "retirements", "slots"),
    *("cloud_links", "cloud_verdicts", "session_versions", "notes"),
)
_COUNT_DECISIONS = (
    "SELECT (SELECT count(*) FROM verdicts) + (SELECT count(*) FROM memories WHERE standing != 'parked')"
)


def save_decisions(db: Database, path: Path) -> None:
    """Copies the tables that cannot be rebuilt from transcripts to `path`."""
    with _replacing(path) as draft:
        db.execute("ATTACH ? AS copy", (str(draft),))
        try:
            db.execute("PRAGMA copy.journal_mode = MEMORY")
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


def save_whole(db: Database, path: Path) -> None:
    """Copies the whole store to `path`. A damaged store fails here, and the earlier copy stays."""
    with _replacing(path) as draft:
        db.execute("VACUUM INTO ?", (str(draft),))


def is_ahead(path: Path, db: Database) -> bool:
    """Whether the copy has more verdicts and memories than the store, as after a purge or a loss."""
    try:
        with _reading(path) as copy:
            theirs = copy.execute(_COUNT_DECISIONS).fetchone()[0]
    except sqlite3.Error:
        return False
    return bool(theirs > db.execute(_COUNT_DECISIONS).fetchone()[0])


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
            with transaction(db):
                _restore_decisions(db)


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
    db.execute("DELETE FROM main.notes WHERE name = 'deliveries imported'")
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
