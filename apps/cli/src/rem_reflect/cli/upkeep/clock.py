"""Remembering what the clock said at each run, so that a wrong one deletes nothing."""

import time

from rem_reflect import digest
from rem_reflect.store import notes, runs

from ..context import Context

_READINGS = "clock readings"


def note_reading(context: Context) -> None:
    """Records the machine's own time, whatever `--now` says. Call it before the run is logged."""
    notes.put_json(context.db, _READINGS, digest.with_reading(_readings(context), time.time()))


def believed_now(context: Context) -> float:
    """The time from which to count the age of anything that is deleted or given up."""
    return min(context.now, digest.believed_time(_readings(context), time.time()))


def _readings(context: Context) -> list[float]:
    if readings := notes.get_json(context.db, _READINGS, list[float]):
        return readings
    last = runs.last(context.db)
    return [last.started_at] if last else []
