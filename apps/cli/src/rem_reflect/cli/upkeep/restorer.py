"""Rebuilding the store from its backups, together with what was made after the loss."""

import shutil
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from rem_reflect.store import backups, database

from ..context import Context
from ..terminal import count
from . import backup_schedule


def usable_backups(context: Context) -> list[Path]:
    paths = (context.backups / name for name in (backups.WHOLE, backups.DECISIONS))
    return [path for path in paths if backups.is_sound(path)]


def restore(context: Context) -> list[str]:
    """Replaces the database, and returns what to tell the owner. The caller holds the run lock."""
    store, folder = context.store, context.backups
    path = store / database.FILE_NAME
    with backup_schedule.lock(store), TemporaryDirectory(dir=folder) as scratch:
        usable = {each.name: each for each in usable_backups(context)}
        backups.rebuild(Path(scratch), usable.get(backups.WHOLE), usable.get(backups.DECISIONS))
        if backups.is_sound(path):
            notices = _carry_over(store, scratch, max(each.stat().st_mtime for each in usable.values()))
        else:
            notices = ["Anything made after the last backup is not in it."]
        kept = folder / f"damaged-{context.run_name}-{Path(scratch).name}.db"
        for suffix in ("-shm", "-wal", ""):
            if (old := Path(f"{path}{suffix}")).exists():
                shutil.move(old, f"{kept}{suffix}")
        Path(scratch, database.FILE_NAME).replace(path)
    database.durably_changed.add(str(store))
    return [*notices, f"The old file is {kept}."] if kept.exists() else notices


def _carry_over(store: Path, scratch: str, backed_up_at: float) -> list[str]:
    """Adds the present store's newer work to the one in `scratch`. Returns notices of what is left out."""
    with closing(database.connect(str(store))) as old, closing(database.connect(scratch)) as new:
        backups.carry_over(old, new, backed_up_at)
        notices = [
            f"The slot {name} of {project or 'all projects'} has the backup's text, in place of: {text}"
            for project, name, text in sorted(backups.slot_texts(old) - backups.slot_texts(new))
        ]
        if left := backups.decisions_in(old) - backups.decisions_in(new):
            notices.append(
                f"Left out, as older than the backup and not in it: {count(len(left), 'decision')}."
            )
    return notices
