"""The night of the two cloud modes: label sessions, send them to Sno, and apply its reply."""

from datetime import datetime, timedelta

import msgspec
from returns.pipeline import is_successful

from rem_reflect import consent, sno
from rem_reflect.host import permission
from rem_reflect.store import uploads, versions
from rem_reflect.store.database import transaction
from rem_reflect.store.uploads import Upload

from ..context import Context
from ..history.deliveries import import_deliveries
from ..learning.writer import write_lessons
from ..models.gateway import Models
from ..terminal import count
from . import upload_consent, upload_queue, upload_request
from .client import NotSent
from .upload_queue import MOST_DAYS, MOST_TRIES
from .upload_sessions import PickedSession, pick

_REPORT_ABANDONED_FOR = 7 * 86_400
_RUN_ID = "%Y%m%d-%H%M"


def upload_night(context: Context, models: Models, run_name: str) -> None:
    """Sends what is queued, oldest first, then tonight's request."""
    permitted = permission.permit(context.store, "upload")
    if not is_successful(permitted):
        models.notices.append(f"Nothing was labelled or uploaded. {permitted.failure().reason}")
        if not models.dry_run:
            upload_consent.record_withdrawal(context)
        return
    if models.dry_run:
        _preview(context, models)
        return
    upload_consent.record_allowed(context)
    for upload in _queued(context):
        if reduced := upload_queue.without_excluded(context, upload):
            upload_queue.rewrite(context, upload, reduced)
    stop = _send_all(context, models, uploads.unfinished(context.db), run_name)
    if not stop or stop.kind == "allowance":
        tonight = _enqueue(context, models)
        stop = stop or _send_all(context, models, [tonight], run_name)
    if stop and stop.kind == "allowance":
        _write_lessons_locally(context, models, run_name, stop.reset_at)
    elif stop:
        models.notices.append(f"Uploading stopped. {stop.reason}")
        upload_consent.record_withdrawal(context)


def queue_problems(context: Context) -> list[str]:
    """Sentences for `status` about uploads that are stuck or were given up."""
    problems = []
    if stuck := [each for each in _queued(context) if each.reason]:
        problems.append(
            f"The upload queue is stuck: {count(len(stuck), 'request')} for Sno, the oldest {stuck[0].id}. "
            f"The last try said: {stuck[-1].reason.rstrip('.')}. Put that right, "
            f"and the next day's run sends them. Each is given up after {MOST_TRIES} failed tries or "
            f"{MOST_DAYS} days. `rem-reflect sent` lists every try."
        )
    if lost := uploads.abandoned(context.db, context.now - _REPORT_ABANDONED_FOR):
        problems.append(
            f"Gave up {count(len(lost), 'upload')} this week, the last {lost[-1][0]}: "
            f"{lost[-1][1].rstrip('.') or 'it waited too long'}. See `rem-reflect sent`."
        )
    return problems


def _queued(context: Context) -> list[Upload]:
    return [each for each in uploads.unfinished(context.db) if each.state == "queued"]


def _send_all(context: Context, models: Models, waiting: list[Upload], run_name: str) -> NotSent | None:
    """Sends each upload in turn. Returns the problem that stopped them all: no consent, or no allowance.

    An upload that merely fails does not hold up the others.
    """
    for upload in waiting:
        problem = upload_queue.send(context, models, upload, run_name)
        if problem and problem.kind != "failed":
            return problem
    return None


def _unused_request_id(context: Context) -> str:
    """An id for a new request. Sno's ids name a minute, so a second one in that minute takes the next."""
    moment = datetime.fromtimestamp(context.now)  # noqa: DTZ006 (the owner's own day)
    while uploads.is_taken(context.db, moment.strftime(_RUN_ID)):
        moment += timedelta(minutes=1)
    return moment.strftime(_RUN_ID)


def _build(context: Context, models: Models) -> tuple[sno.Request, list[PickedSession]]:
    import_deliveries(context)
    window, catalogue = upload_consent.window(context), upload_request.catalogue(context)
    picked = pick(
        context, models, window, upload_request.user_id(context, save=not models.dry_run), catalogue
    )
    traces = [(each.version.agent, each.trace) for each in picked if each.trace]
    if dropped := len(picked) - len(traces):
        models.notices.append(f"Labelled as not worth uploading: {count(dropped, 'session')}.")
    return upload_request.assemble(
        context, _unused_request_id(context), traces, catalogue, window.floor
    ), picked


def _enqueue(context: Context, models: Models) -> Upload:
    """Builds and queues tonight's request. Its sessions count as sent, so no later request repeats them."""
    request, picked = _build(context, models)
    upload = Upload(request.run_id, context.now, excluded=upload_queue.exclusions(context))
    places = {each.trace.trace_id: each.place for each in picked if each.trace}
    with transaction(context.db, durable=True):
        uploads.add(context.db, upload, request.encoded(), msgspec.json.encode(places))
        for each in picked:
            outcome = each.trace.local_outcome if each.trace else "dropped"
            versions.close(
                context.db, each.version, each.through_line, outcome, upload.id, each.version.last_at
            )
    return upload


def _preview(context: Context, models: Models) -> None:
    for upload in _queued(context):
        reduced = upload_queue.without_excluded(context, upload)
        if not reduced or reduced.halves:
            body = reduced.encoded() if reduced else uploads.content(context.db, upload.id)[0]
            models.preview("upload", consent.SNO, upload.id, body.decode(), "json")
    request, _ = _build(context, models)
    models.preview("upload", consent.SNO, request.run_id, request.encoded().decode(), "json")


def _write_lessons_locally(context: Context, models: Models, run_name: str, reset_at: str | None) -> None:
    """Has the local writer read the queued sessions, and takes those that it read out of the queue."""
    db = context.db
    until = f" until {' '.join(reset_at.split())[:40]}" if reset_at else ""
    claim = "" if upload_request.has_account() else " `sno account claim` gives this machine a larger one."
    models.notices.append(f"Sno's allowance is used up{until}, so lessons are written locally.{claim}")
    ranges = {
        upload: [
            (agent, trace.session_id, trace.trace_id, trace.source_line_range[0])
            for agent, trace in sno.Request.decoded(uploads.content(db, upload.id)[0]).traces
        ]
        for upload in _queued(context)
    }
    starts: dict[tuple[str, str], int] = {}
    for traces in ranges.values():
        for agent, session, _, first in traces:
            starts.setdefault((agent, session), first - 1)
    write_lessons(context, models, run_name, "fallback", starts)
    for upload, traces in ranges.items():
        asked = {
            (agent, trace_id)
            for agent, session, trace_id, first in traces
            if uploads.written_through(db, agent, session) >= first
        }
        upload_queue.remove(context, upload, asked)
