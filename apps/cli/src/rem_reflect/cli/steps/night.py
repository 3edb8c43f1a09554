"""The part of a run that may call models, once a local day."""

from returns.pipeline import is_successful

from rem_reflect import consent
from rem_reflect.host import permission
from rem_reflect.store import notes, sends

from ..context import Context
from ..models import Models

_DONE = "last night"
_NIGHTLY = {"lesson", "fallback", "label", "upload", "capture"}


def night(context: Context, models: Models, run_name: str) -> None:
    situation = permission.situation(context.store)
    writing = consent.permit(situation, "lesson", ["any"])
    if not is_successful(writing):
        models.notices.append(f"No session was sent anywhere. {writing.failure().reason}")
    if situation.mode is None:
        return
    if notes.get(context.db, _DONE) == context.day and not models.dry_run:
        models.notices.append("Today's model calls were made by an earlier run.")
        return
    if is_successful(writing):
        from .writing import write_lessons

        write_lessons(context, models, run_name)
    # A run that had nothing to ask about does not use up the day.
    if _NIGHTLY & sends.purposes(context.db, context.day) and not models.dry_run:
        notes.put(context.db, _DONE, context.day)
