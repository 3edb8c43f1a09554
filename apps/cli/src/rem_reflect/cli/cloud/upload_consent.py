"""Remembering from run to run whether the owner has withdrawn consent to upload."""

from msgspec.structs import replace

from rem_reflect import consent
from rem_reflect.host import permission, sno_program
from rem_reflect.store import history, notes, uploads
from rem_reflect.store.database import Database, transaction

from ..context import Context

_SINCE = "upload-since"
_RESUMED_AT = "upload floor"
_WITHDRAWN = "upload withheld"


def record_withdrawal(context: Context) -> None:
    """If the owner has withdrawn consent, records that and cancels every queued upload."""
    situation = permission.situation(context.store)
    if consent.depends_on_level(situation, "upload"):
        situation = replace(situation, level=sno_program.consent_level())
    if not consent.is_withdrawn(situation):
        return
    with transaction(context.db, durable=True):
        notes.put(context.db, _WITHDRAWN, "yes")
        for upload in uploads.unfinished(context.db):
            if upload.state == "queued":
                uploads.end(context.db, upload.id, "withdrawn", context.now)


def record_allowed(context: Context) -> None:
    """Records that this run found uploading allowed, which ends any withdrawal."""
    db = context.db
    with transaction(db, durable=True):
        before = _remembered(db)
        after = consent.after_allowed(before, context.now)
        # The stored sessions keep a clock that is behind from uncovering what was withheld.
        latest = max(context.now, history.newest(db))
        if before.withdrawn or before.resumed_at > latest:
            notes.put_time(db, _RESUMED_AT, latest)
        if before.withdrawn:
            notes.put(db, _WITHDRAWN, "")
            uploads.mark_untimed(db)
        if after.since is not None:
            notes.put_time(db, _SINCE, after.since)


def window(context: Context) -> consent.UploadWindow:
    return consent.upload_window(_remembered(context.db), context.now)


def _remembered(db: Database) -> consent.UploadConsent:
    return consent.UploadConsent(
        withdrawn=bool(notes.get(db, _WITHDRAWN)),
        resumed_at=notes.get_time(db, _RESUMED_AT),
        since=notes.get_time(db, _SINCE) if notes.get(db, _SINCE) else None,
    )
