"""The file that lets the plugin's tool hooks end in the shell, without starting Python."""

import os
import time
from contextlib import suppress

from rem_reflect.store import recall_queries
from rem_reflect.store.bare_sqlite import SqliteError

# A write that is under way is not seen yet, and some shells compare times in whole seconds.
_MARGIN_SECONDS = 5


def renew(store: str) -> None:
    """If no check or guard is in force, dates the mark to a moment when that was surely so. Else removes it."""
    moment = time.time() - _MARGIN_SECONDS
    db = recall_queries.open_read_only(store)
    path = os.path.join(store, "no-checks")
    # Without the mark the hook is only slower. Its other work reports a faulty store.
    with suppress(OSError, SqliteError):
        if db is None or recall_queries.has_guards(db) or recall_queries.has_rules(db):
            os.unlink(path)
        else:
            os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
            os.utime(path, (moment, moment))
