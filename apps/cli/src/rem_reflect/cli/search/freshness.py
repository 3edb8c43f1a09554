"""Bringing the store and its index up to date before a search, as cheaply as will do."""

import os
import sqlite3

from rem_reflect.store import notes, search_index, search_queries
from rem_reflect.store.database import is_busy, is_denied, transaction

from .. import terminal
from ..context import Context

_COLLECTED_AT = "collected for search"
_FRESH_SECONDS = 45
_ROWS_WORTH_A_BAR = 2000


def updated_indexes(context: Context, project: str | None) -> list[str]:
    """The names of the indexes that together cover the project, after reading new transcript lines."""
    db = context.db
    try:
        if _may_be_behind(context):
            _collect(context)
        if search_index.rows_behind(db) < _ROWS_WORTH_A_BAR:
            search_index.catch_up(db, lambda done, total: None)
        else:
            with terminal.progress("Indexing your history") as advance:
                search_index.catch_up(db, advance)
    except sqlite3.OperationalError as error:
        if not (is_denied(error) or is_busy(error)):
            raise
        search_index.catch_up_in_memory(db, project)
        return [search_index.SAVED, search_index.UNSAVED]
    return [search_index.SAVED]


def _may_be_behind(context: Context) -> bool:
    """Whether the last look is old, or one of the latest transcripts or its folder has changed since."""
    collected_at = notes.get_time(context.db, _COLLECTED_AT)
    if not 0 <= context.now - collected_at < _FRESH_SECONDS:
        return True
    files = search_queries.latest_files(context.db)
    paths = {*files, *map(os.path.dirname, files)}
    return not files or any(os.path.exists(path) and os.path.getmtime(path) >= collected_at for path in paths)


def _collect(context: Context) -> None:
    """Reads what is new, unless a run is doing so or the store cannot be written."""
    if not os.access(context.store, os.W_OK):
        return
    # Loading the readers takes longer than a search.
    from ..history.collect import collect_new, run_lock

    try:
        with run_lock(context.store) as held:
            if held:
                collect_new(context)
                with transaction(context.db):
                    notes.put_time(context.db, _COLLECTED_AT, context.now)
    except PermissionError:
        # Some sandboxes refuse the write only when it is tried.
        return
