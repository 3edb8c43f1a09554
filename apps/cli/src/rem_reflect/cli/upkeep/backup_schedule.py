"""Keeping the automatic backups current. A failed backup gives a warning, and the command still succeeds."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock

from rem_reflect.store import backups, database

from .. import terminal
from ..context import Context

_WEEK = 7 * 86_400
BEHIND = "The backup holds decisions that the store has lost. Run `rem-reflect restore`, or delete {path}."


def lock(store: Path) -> FileLock:
    return FileLock(store / "backups.lock", mode=0o600)


def after_command() -> None:
    """Backs up the decisions of each store that this command changed."""
    for context in (Context(store=Path(folder)) for folder in database.durably_changed):
        if (context.store / database.FILE_NAME).exists():
            with _warning_on_failure(), closing(context.db) as db, lock(context.store):
                if backups.is_ahead(path := context.backups / backups.DECISIONS, db):
                    terminal.warn(BEHIND.format(path=path))
                else:
                    backups.save_decisions(db, path)
    database.durably_changed.clear()


def weekly(context: Context) -> None:
    """Copies the whole database, if the last copy is over a week old."""
    path = context.backups / backups.WHOLE
    if not path.exists() or time.time() - path.stat().st_mtime > _WEEK:
        with _warning_on_failure(), lock(context.store):
            if not backups.is_ahead(context.backups / backups.DECISIONS, context.db):
                backups.save_whole(context.db, path)


@contextmanager
def _warning_on_failure() -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        terminal.warn(f"rem-reflect: The backup could not be brought up to date ({error}).")
