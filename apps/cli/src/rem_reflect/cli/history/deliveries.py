"""Importing what hooks recorded."""

import time

from rem_reflect.consent import SNO
from rem_reflect.host import hook_sends, session_log
from rem_reflect.store import database, deliveries, notes, sends
from rem_reflect.store.database import transaction

from ..context import Context

# File times are coarse on some systems, and importing a line twice does no harm.
_OVERLAP_SECONDS = 60


def import_deliveries(context: Context) -> None:
    """Copy into the database what hooks delivered and sent. Hooks write only to files.

    If the store cannot be written, as in a sandbox, the files wait for a later command.
    """
    try:
        _import_files(context)
    except database.Error as error:
        if not database.is_denied(error):
            raise


def _import_files(context: Context) -> None:
    import_hook_sends(context)
    db, started = context.db, time.time()
    last = notes.get_time(db, notes.DELIVERIES_IMPORTED)
    # After the clock has gone back, file times do not say what is new.
    since = last - _OVERLAP_SECONDS if last <= started else 0
    if found := list(session_log.changed_since(str(context.store), since)):
        with transaction(db):
            deliveries.add(db, found)
            notes.put_time(db, notes.DELIVERIES_IMPORTED, started)


def import_hook_sends(context: Context) -> None:
    """Move the records of hooks' lookups into the log of sends, except those that may still be running."""
    # Opening the store may mask these files again, so it comes before reading them.
    db = context.db
    for path, send in hook_sends.waiting(context.store):
        if send.status == "started" and abs(time.time() - send.at) < _OVERLAP_SECONDS:
            continue
        day = time.strftime("%Y-%m-%d", time.localtime(send.at))
        with transaction(db):
            if path.exists():
                outgoing = sends.Outgoing(send.at, day, "", "lookup", SNO, send.about)
                sends.finish(
                    db,
                    sends.begin(db, outgoing, send.text),
                    sends.Ending(send.status, send.reason),
                )
        path.unlink(missing_ok=True)
