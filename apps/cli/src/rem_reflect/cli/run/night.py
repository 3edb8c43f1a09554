"""The part of a run that may call models or Sno, once a local day."""

from returns.pipeline import is_successful

from rem_reflect import consent
from rem_reflect.host import permission
from rem_reflect.store import notes, sends

from ..context import Context
from ..models.gateway import Models

_LAST_NIGHT = "last night"


def night(context: Context, models: Models, run_name: str, since: float | None = None) -> None:
    """Carries out `consent.plan_night`. Steps are imported when needed, since most runs need none.

    `since` is the owner's `--since`. It applies to the writer and to capture; uploads keep to Sno's protocol.
    """
    db, situation = context.db, permission.situation(context.store)
    # Each question is about one agent's sessions, and any agent would get the same answer here.
    permitted = permission.permit(context.store, consent.night_purpose(situation), ["any"])
    if not is_successful(permitted):
        unsent = (
            "Only weekly learning may send sessions."
            if situation.weekly_agreement
            else "No session was sent anywhere."
        )
        models.notices.append(f"{unsent} {permitted.failure().reason}")
    plan = consent.plan_night(
        situation,
        permitted=is_successful(permitted),
        done_today=notes.get(db, _LAST_NIGHT) == context.day,
        dry_run=models.dry_run,
    )
    if plan.send_verdicts:
        from ..cloud.verdict_sync import send_verdicts

        models.notices += send_verdicts(context)
    if plan.check_for_withdrawal:
        from ..cloud.upload_consent import record_withdrawal

        record_withdrawal(context)
    if plan.already_done:
        models.notices.append("Today's sessions were sent by an earlier run.")
    if plan.upload:
        from ..cloud.upload_night import upload_night

        upload_night(context, models, run_name)
    if plan.write_lessons:
        from ..learning.writer import write_lessons

        write_lessons(context, models, run_name, since=since)
    if plan.capture_memories:
        from ..memory.capture import capture_night

        capture_night(context, models, since)
    if plan.may_use_up_the_day and consent.uses_up_the_day(sends.purposes(db, context.day)):
        notes.put(db, _LAST_NIGHT, context.day)
