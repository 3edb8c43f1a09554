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
_BEHIND = (
    "The store has lost something that its backup holds, so no new backup is made. `rem-reflect restore` "
    "brings it back and keeps what you made since. To do without it, delete {paths}."
)


def lock(store: Path) -> FileLock:
    return FileLock(store / "backups.lock", mode=0o600)


def losses(context: Context) -> list[str]:
    """A message if a backup holds something that the store has lost. No backup may be replaced then."""
    paths = (context.backups / name for name in (backups.DECISIONS, backups.WHOLE))
    ahead = [str(path) for path in paths if backups.is_ahead(path, context.db)]
    return [_BEHIND.format(paths=" and ".join(ahead))] if ahead else []


def after_command() -> None:
    """Backs up the decisions of each store that this command changed."""
    for context in (Context(store=Path(folder)) for folder in database.durably_changed):
        if (context.store / database.FILE_NAME).exists():
            with _warning_on_failure(), closing(context.db) as db, lock(context.store):
                if lost := losses(context):
                    terminal.warn(lost[0])
                else:
                    backups.save_decisions(db, context.backups / backups.DECISIONS)
    database.durably_changed.clear()


def weekly(context: Context) -> None:
    """Copies the whole database, if the last copy is over a week old."""
    path = context.backups / backups.WHOLE
    with _warning_on_failure(), lock(context.store):
        if losses(context):
            # So that the owner is told when the command ends.
            database.durably_changed.add(str(context.store))
        elif not path.exists() or abs(time.time() - path.stat().st_mtime) > _WEEK:
            backups.save_whole(context.db, path)


@contextmanager
def _warning_on_failure() -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        terminal.warn(f"rem-reflect: The backup could not be brought up to date ({error}).")
