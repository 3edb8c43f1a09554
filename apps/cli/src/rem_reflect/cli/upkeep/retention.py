"""Deleting old data. Verdicts, quotes, receipts and memories are kept whatever their age."""

import time

from rem_reflect.store import deletion, history
from rem_reflect.store.database import transaction

from ..context import Context
from ..terminal import count
from .clock import believed_now
from .purger import delete, reports

_DAY = 86_400
_TEXT_DAYS, _LOG_DAYS = 30, 90


def recall_expired(context: Context) -> None:
    """Has the next collect read again any session that expired, yet is not old by today's clock."""
    if days := context.settings.retention_days:
        with transaction(context.db):
            deletion.unexpire(context.db, max(context.now, time.time()) - days * _DAY)


def apply_retention(context: Context, window_start: float) -> list[str]:
    """Deletes old sessions, reports and logs, and returns the notices to print.

    A session's age is counted back from the latest session, so a long break deletes nothing.
    Sessions after `window_start`, which this run reads, are always kept.
    """
    db, days = context.db, context.settings.retention_days
    now = believed_now(context)
    oldest = min(min(now, history.newest(db, now)) - days * _DAY, window_start) if days else 0
    with transaction(db):
        expired = deletion.expire(db, oldest, now - _TEXT_DAYS * _DAY)
    for paths, kept in (
        (reports(context.store), _TEXT_DAYS),
        (context.store.glob("deliveries/*"), _LOG_DAYS),
    ):
        delete([path for path in paths if now - path.lstat().st_mtime > kept * _DAY])
    return [f"{count(expired, 'session')} older than `retention_days` left the store."] if expired else []
