"""Requests that wait for Sno: sending one, applying its reply, rewriting it and giving it up."""

import json
from collections.abc import Collection
from uuid import uuid4

import msgspec
from msgspec.structs import replace
from returns.pipeline import is_successful

from rem_reflect import sno
from rem_reflect.host import permission
from rem_reflect.store import notes, uploads
from rem_reflect.store.database import transaction
from rem_reflect.store.uploads import Upload

from ..context import Context
from ..models.gateway import Models
from ..terminal import count
from ..upkeep.clock import believed_now
from . import client
from .reply import apply_reply
from .upload_request import ACKNOWLEDGED

MOST_TRIES, MOST_DAYS = 5, 30
# Sno judges while the call blocks. A retry gets less, so that old requests cannot use up the night.
_FIRST_SECONDS, _RETRY_SECONDS = 6 * 3600, 3600
_PLACES = msgspec.json.Decoder(dict[str, sno.TraceSource])


def exclusions(context: Context) -> str:
    """The `exclude` setting, as it is stored with an upload."""
    return json.dumps(sorted(context.settings.exclude))


def send(context: Context, models: Models, upload: Upload, run_name: str) -> client.NotSent | None:
    """Sends one upload and applies the reply. Returns why it could not be sent, or None."""
    db = context.db
    if upload.state == "answered":
        _apply(context, models, upload.id)
        return None
    if believed_now(context) - upload.created_at > MOST_DAYS * 86_400:
        _abandon(context, models, upload, f"{MOST_DAYS} days")
        return None
    sent = client.send(
        context,
        "upload",
        ["rem", "judge", "--json"],
        uploads.content(db, upload.id)[0],
        about=upload.id,
        run=run_name,
        timeout=_RETRY_SECONDS if upload.tries else _FIRST_SECONDS,
        check=lambda stdout: sno.check_reply(upload.id, stdout).map(lambda _: stdout),
    )
    if is_successful(sent):
        with transaction(db, durable=True):
            uploads.answer(db, upload.id, sent.unwrap())
        _apply(context, models, upload.id)
        return None
    problem = sent.failure()
    uploads.fail(db, upload.id, problem.reason, counts=problem.kind == "failed")
    if problem.kind == "failed":
        models.notices.append(f"Upload {upload.id} failed: {problem.reason.rstrip('.')}.")
        if upload.tries + 1 >= MOST_TRIES:
            _abandon(context, models, upload, f"{MOST_TRIES} tries")
    return problem


def without_excluded(context: Context, upload: Upload) -> sno.Request | None:
    """The request without what was excluded or purged since it was queued, or None if nothing was."""
    request = sno.Request.decoded(uploads.content(context.db, upload.id)[0])
    gone = {
        (agent, trace.trace_id)
        for agent, trace in request.traces
        if not uploads.is_kept(context.db, agent, trace.session_id)
    }
    if not gone and set(context.settings.exclude) <= set(json.loads(upload.excluded)):
        return None
    # Only the sessions stay. The other parts may name what was removed, and the next request has them.
    reduced = request.without(gone, str(uuid4()))
    return sno.Request(run_id=reduced.run_id, halves=reduced.halves)


def remove(context: Context, upload: Upload, gone: Collection[tuple[str, str]]) -> None:
    """Takes (agent, trace id) pairs out of a queued request."""
    request = sno.Request.decoded(uploads.content(context.db, upload.id)[0])
    if gone or not request.halves:
        rewrite(context, upload, request.without(gone, str(uuid4())))


def rewrite(context: Context, upload: Upload, request: sno.Request) -> None:
    """Replaces a queued upload with `request`, or drops it if `request` has no sessions."""
    db = context.db
    places = _PLACES.decode(uploads.content(db, upload.id)[1])
    kept = {trace.trace_id: places[trace.trace_id] for _, trace in request.traces}
    with transaction(db, durable=True):
        uploads.end(db, upload.id, "replaced", context.now)
        if kept:
            replacement = replace(upload, id=request.run_id, excluded=exclusions(context))
            uploads.add(db, replacement, request.encoded(), msgspec.json.encode(kept))


def _apply(context: Context, models: Models, run_id: str) -> None:
    db = context.db
    body, places, response = uploads.content(db, run_id)
    request, reply = sno.Request.decoded(body), sno.check_reply(run_id, response or b"")
    if is_successful(reply):
        mode = permission.situation(context.store).mode
        if mode is None:
            return
        models.notices.append(f"Sno answered upload {run_id} of {count(len(request.traces), 'session')}.")
        models.notices += apply_reply(context, body, reply.unwrap(), _PLACES.decode(places), mode)
        if reply.unwrap().history_acknowledged and request.history is not msgspec.UNSET:
            notes.put(db, ACKNOWLEDGED, run_id)
    uploads.end(db, run_id, "applied", context.now)


def _abandon(context: Context, models: Models, upload: Upload, after: str) -> None:
    uploads.end(context.db, upload.id, "abandoned", context.now)
    models.notices.append(f"Upload {upload.id} was given up after {after}; its sessions are not sent again.")
