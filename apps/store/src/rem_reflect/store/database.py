"""Opening the database, bringing it up to date, and transactions."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager

FILE_NAME = "reflect.db"
_MIGRATIONS = os.path.join(os.path.dirname(__file__), "migrations")

_TRY_MILLISECONDS = 8
_CACHE_KIB = 4096

Database = sqlite3.Connection
Error = sqlite3.Error
durably_changed: set[str] = set()
"""The folders of the stores in which this process has committed something that is worth a backup."""


class StoreError(Exception):
    """The store cannot be used; the message says why and what to do."""


class NotReady(StoreError):
    """The store is not there yet, or needs a migration that a hook may not run."""


def is_busy(error: sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_BUSY", "SQLITE_LOCKED"))


def is_denied(error: sqlite3.Error) -> bool:
    """Whether the store's files could not be opened or written, as in an agent's sandbox."""
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CANTOPEN", "SQLITE_READONLY"))


def connect(folder: str, *, migrate: bool = True, wait: float = 30.0) -> Database:
    """Open the store in `folder`. Without `migrate`, as in a hook, it must exist and be current."""
    path = os.path.join(folder, FILE_NAME)
    if not os.path.exists(path):
        if not migrate:
            raise NotReady(f"There is no store in {folder} yet. Run `rem-reflect run`.")
        os.makedirs(folder, mode=0o700, exist_ok=True)
        # SQLite gives its side files the mode of this one.
        os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
    db = _open(path, wait)
    try:
        db.execute("PRAGMA synchronous = NORMAL")
        # `purge` rewrites the file, so the ordinary deletes need not pay for wiping.
        db.execute("PRAGMA secure_delete = OFF")
        db.execute(f"PRAGMA cache_size = -{_CACHE_KIB}")
        if _pending_migrations(db, path):
            if not migrate:
                raise NotReady(f"The store in {folder} needs an upgrade. Run `rem-reflect status`.")
            _migrate(db, path)
    except BaseException:
        db.close()
        raise
    return db


def _open(path: str, wait: float) -> Database:
    """A connection. Where SQLite may not make its side files, one that reads the main file alone."""
    db = sqlite3.connect(path, timeout=wait, isolation_level=None)
    try:
        db.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        db.close()
        # A log holds commits that the main file lacks.
        has_log = os.path.exists(f"{path}-wal") and os.path.getsize(f"{path}-wal") > 0
        if has_log or not is_denied(error):
            raise
        from pathlib import Path

        return sqlite3.connect(
            f"{Path(path).absolute().as_uri()}?immutable=1", uri=True, isolation_level=None
        )
    return db


@contextmanager
def transaction(db: Database, *, durable: bool = False) -> Iterator[None]:
    """A transaction that takes the write lock at once, so that what it reads cannot change.

    A `durable` one also survives a power cut. Use that for data that no transcript holds.
    """
    if durable:
        db.execute("PRAGMA synchronous = FULL")
    _begin(db)
    changes = db.total_changes
    try:
        yield
        db.commit()
        if durable and db.total_changes > changes:
            durably_changed.add(os.path.dirname(db.execute("PRAGMA database_list").fetchone()[2]))
    except BaseException:
        db.rollback()
        raise
    finally:
        if durable:
            db.execute("PRAGMA synchronous = NORMAL")


@contextmanager
def savepoint(db: Database) -> Iterator[None]:
    """A part of a transaction that can be rolled back without the rest."""
    db.execute("SAVEPOINT part")
    try:
        yield
    except BaseException:
        if db.in_transaction:
            db.execute("ROLLBACK TO part")
            db.execute("RELEASE part")
        raise
    db.execute("RELEASE part")


@contextmanager
def savepoints_in_memory(db: Database) -> Iterator[None]:
    """Makes savepoints quicker. It is not the default, because VACUUM would then hold the whole store there."""
    db.execute("PRAGMA temp_store = MEMORY")
    try:
        yield
    finally:
        db.execute("PRAGMA temp_store = DEFAULT")


def _begin(db: Database) -> None:
    """Takes the write lock, trying every few milliseconds.

    SQLite's own waiting slows to one try in 100 ms, and would miss the short pauses that a collect makes.
    """
    (timeout_ms,) = db.execute("PRAGMA busy_timeout").fetchone()
    deadline = time.monotonic() + timeout_ms / 1000
    db.execute(f"PRAGMA busy_timeout = {min(timeout_ms, _TRY_MILLISECONDS)}")
    try:
        while True:
            try:
                db.execute("BEGIN IMMEDIATE")
                return
            except sqlite3.OperationalError as error:
                if not is_busy(error) or time.monotonic() > deadline:
                    raise
    finally:
        db.execute(f"PRAGMA busy_timeout = {timeout_ms}")


def _pending_migrations(db: Database, path: str) -> list[str]:
    """The names of the migrations that have not been applied, in order."""
    known = sorted(name for name in os.listdir(_MIGRATIONS) if name.endswith(".sql"))
    has_log = db.execute("SELECT 1 FROM sqlite_master WHERE name = 'migrations'").fetchone()
    applied = {name for (name,) in db.execute("SELECT name FROM migrations")} if has_log else set()
    if applied.difference(known):
        raise StoreError(f"{path} was written by a newer rem-reflect. Upgrade rem-reflect to open it.")
    return [name for name in known if name not in applied]


def _migrate(db: Database, path: str) -> None:
    from rem_reflect.recall import search_terms

    db.create_function("search_terms", 1, lambda text: " ".join(search_terms(text)), deterministic=True)
    db.execute("PRAGMA journal_mode = WAL")
    with transaction(db):
        db.execute("CREATE TABLE IF NOT EXISTS migrations (name TEXT PRIMARY KEY)")
        # Asked again under the lock: another process may have just done this.
        for name in _pending_migrations(db, path):
            with open(os.path.join(_MIGRATIONS, name), encoding="utf-8") as file:
                for statement in statements(file.read()):
                    db.execute(statement)
            db.execute("INSERT INTO migrations VALUES (?)", (name,))


def statements(script: str) -> Iterator[str]:
    """The statements of an SQL script, one by one. `executescript` would commit an open transaction."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
