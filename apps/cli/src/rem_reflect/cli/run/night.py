"""The part of a run that may call models or Sno, once a local day."""

from returns.pipeline import is_successful

from rem_reflect.host import permission
from rem_reflect.store import notes, sends

from ..context import Context
from ..models.gateway import Models

_DONE = "last night"
_NIGHTLY = {"lesson", "fallback", "label", "upload", "capture"}


def night(context: Context, models: Models, run_name: str) -> None:
    situation = permission.situation(context.store)
    in_cloud = situation.mode in ("agent-native", "rem-enhanced")
    permitted = permission.permit(context.store, "upload" if in_cloud else "lesson", ["any"])
    if not is_successful(permitted):
        models.notices.append(f"No session was sent anywhere. {permitted.failure().reason}")
    if situation.mode is None:
        return
    if not models.dry_run:
        _between_nights(context, models, in_cloud=in_cloud, uploading=in_cloud and is_successful(permitted))
        if notes.get(context.db, _DONE) == context.day:
            models.notices.append("Today's sessions were sent by an earlier run.")
            return
    if is_successful(permitted):
        from ..cloud.upload_night import upload_night
        from ..learning.writer import write_lessons

        (upload_night if in_cloud else write_lessons)(context, models, run_name)
    if "capture" in situation.opted_in:
        from ..memory.capture import capture_night

        capture_night(context, models)
    # A run that had nothing to ask about does not use up the day.
    if _NIGHTLY & sends.purposes(context.db, context.day) and not models.dry_run:
        notes.put(context.db, _DONE, context.day)


def _between_nights(context: Context, models: Models, *, in_cloud: bool, uploading: bool) -> None:
    """What every run does, even when the day is done."""
    from ..cloud.upload_night import note_withheld
    from ..cloud.verdict_sync import send_verdicts

    if in_cloud:
        models.notices += send_verdicts(context)
    if not uploading:
        note_withheld(context)
