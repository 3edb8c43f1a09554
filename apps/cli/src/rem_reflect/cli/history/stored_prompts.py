"""Bringing what the store already holds into line with `keep_prompts`."""

from filelock import FileLock

from rem_reflect import digest
from rem_reflect.store import kept_prompts, notes
from rem_reflect.store.database import transaction

from ..context import Context


def follow_setting(context: Context) -> None:
    """Cuts the stored prompts, or has the next collect fill in those that were cut."""
    db = context.db
    if context.settings.keep_prompts == "corrections":
        from rem_reflect import lessons

        with transaction(db):
            kept_prompts.cut(db, lambda text: digest.correction_in(text, lessons.is_correction))
        if notes.get(db, kept_prompts.OLD_BYTES) == "yes":
            _drop_old_bytes(context)
    elif kept_prompts.was_cut(db):
        with transaction(db):
            kept_prompts.read_again(db)


def _drop_old_bytes(context: Context) -> None:
    """Rewrites the database and its whole backup. What cannot be done yet is tried at the next collect."""
    # These load the whole queue, which a search that looks for new lines has no use for.
    from rem_reflect.store import backups, masking

    db, backup = context.db, context.backups / backups.WHOLE
    with FileLock(context.store / "backups.lock", mode=0o600):
        # A backup that holds what the store has lost is needed by `restore`.
        if not masking.drop_old_bytes(db) or backups.is_ahead(backup, db):
            return
        if backup.exists():
            backups.save_whole(db, backup)
    with transaction(db):
        notes.put(db, kept_prompts.OLD_BYTES, "no")
