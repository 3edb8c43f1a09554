"""Keeping the automatic backups current. A backup that fails is named, and undoes nothing."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock

from rem_reflect.store import backups, database
from rem_reflect.store.database import Database

from .. import terminal

_WEEK = 7 * 86_400
BEHIND = "The backup holds decisions that the store has lost. Run `rem-reflect restore`, or delete {path}."


def folder_of(store: Path) -> Path:
    return store / "backups"


def lock(store: Path) -> FileLock:
    return FileLock(store / "backups.lock", mode=0o600)


def after_command() -> None:
    for store in map(Path, database.durably_changed):
        if (store / database.FILE_NAME).exists():
            with _attempt(), closing(database.connect(str(store))) as db, lock(store):
                if backups.is_ahead(path := folder_of(store) / backups.DECISIONS, db):
                    terminal.warn(BEHIND.format(path=path))
                else:
                    backups.save_decisions(db, path)
    database.durably_changed.clear()


def weekly(db: Database, store: Path) -> None:
    path = folder_of(store) / backups.WHOLE
    if not path.exists() or time.time() - path.stat().st_mtime > _WEEK:
        with _attempt(), lock(store):
            if not backups.is_ahead(folder_of(store) / backups.DECISIONS, db):
                backups.save_whole(db, path)


@contextmanager
def _attempt() -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        terminal.warn(f"rem-reflect: The backup could not be brought up to date ({error}).")
