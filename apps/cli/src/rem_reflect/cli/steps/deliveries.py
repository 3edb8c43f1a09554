"""Importing what hooks recorded."""

import time

from rem_reflect.host import session_log
from rem_reflect.store import deliveries, notes
from rem_reflect.store.database import transaction

from ..context import Context

# File times are coarse on some systems, and importing a line twice does no harm.
_OVERLAP_SECONDS = 60


def import_deliveries(context: Context) -> None:
    db, started = context.db, time.time()
    since = float(notes.get(db, "deliveries imported") or 0) - _OVERLAP_SECONDS
    if found := list(session_log.changed_since(str(context.store), since)):
        with transaction(db):
            deliveries.add(db, found)
            notes.put(db, "deliveries imported", str(started))
