"""The sessions that have been idle long enough for a model to be asked about them."""

from rem_reflect.consent import Purpose
from rem_reflect.store import notes, versions
from rem_reflect.store.database import transaction
from rem_reflect.store.versions import UnsentPart

from ..context import Context

TRIES = 3
"""After this many failed calls, a session is set aside until it grows."""
_IDLE_SECONDS = 30 * 60
_FIRST_LOOK_BACK = 7 * 86_400


def first_look(context: Context, purpose: Purpose, *, dry_run: bool) -> float:
    """The time before which sessions are ignored: a week before the first run for this purpose."""
    db, note = context.db, f"{purpose}-since"
    since = notes.get_time(db, note, default=context.now - _FIRST_LOOK_BACK)
    if not dry_run:
        with transaction(db):
            notes.put_time(db, note, since)
    # A first run under a clock that was ahead must not shut out the sessions until then.
    return since if since <= context.now else context.now - _FIRST_LOOK_BACK


def due(context: Context, purpose: Purpose, since: float) -> list[UnsentPart]:
    """The unsent parts of idle sessions, newest first, without those that failed too often."""
    found = versions.next_versions(context.db, purpose, since, context.now - _IDLE_SECONDS)
    return [version for version in found if version.failures < TRIES]
