"""Deleting old data. Verdicts, quotes, receipts and memories are kept whatever their age."""

import time

from rem_reflect.store import deletion, history
from rem_reflect.store.database import transaction

from ..context import Context
from ..terminal import count
from .purger import delete, reports

_DAY = 86_400
_TEXT_DAYS, _LOG_DAYS = 30, 90


def apply_retention(context: Context, window_start: float) -> list[str]:
    """Deletes old sessions, reports and logs, and returns the notices to print.

    A session's age is counted back from the latest session, so a long break deletes nothing.
    Sessions after `window_start`, which this run reads, are always kept.
    """
    db, days = context.db, context.settings.retention_days
    oldest = min(min(context.now, history.newest(db)) - days * _DAY, window_start) if days else 0
    with transaction(db):
        expired = deletion.expire(db, oldest, context.now - _TEXT_DAYS * _DAY)
    for paths, kept in (
        (reports(context.store), _TEXT_DAYS),
        (context.store.glob("deliveries/*"), _LOG_DAYS),
    ):
        delete([path for path in paths if time.time() - path.lstat().st_mtime > kept * _DAY])
    return [f"{count(expired, 'session')} older than `retention_days` left the store."] if expired else []
