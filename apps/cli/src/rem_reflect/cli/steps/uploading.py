"""The night of the two cloud modes: label sessions, send them to Sno, and apply its reply."""

from rem_reflect.store import notes

from ..context import Context
from ..models import Models


def upload_night(context: Context, models: Models, run_name: str) -> None:
    """Sends what is queued, then tonight's request."""


def note_withheld(context: Context) -> None:
    """For every run, other than a dry one, in which uploading is not allowed."""
    notes.put(context.db, "upload withheld", str(context.now))


def queue_problems(context: Context) -> list[str]:
    return []
