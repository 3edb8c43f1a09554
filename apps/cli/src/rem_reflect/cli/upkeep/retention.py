"""Keeping the store bounded. Verdicts, quotes, receipts and memories are never too old."""

import time

from rem_reflect.store import deletion, history
from rem_reflect.store.database import transaction

from ..context import Context
from ..terminal import count
from .purger import delete, reports

_DAY = 86_400
_TEXT_DAYS, _LOG_DAYS = 30, 90


def apply_retention(context: Context, window_start: float) -> list[str]:
    """Age counts back from the latest session, so a long break costs no history; nor does the run's own window go."""
    db, days = context.db, context.settings.retention_days
    oldest = min(min(context.now, history.newest(db)) - days * _DAY, window_start) if days else 0
    with transaction(db):
        expired = deletion.expire(db, oldest, context.now - _TEXT_DAYS * _DAY)
    for paths, kept in (
        (reports(context.store), _TEXT_DAYS),
        (context.store.glob("deliveries/*"), _LOG_DAYS),
    ):
        delete([path for path in paths if time.time() - path.lstat().st_mtime > kept * _DAY])
    return [f"{count(expired, 'session')} older than `retention_days` left the store."] * bool(expired)
