import shutil
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from rem_reflect.store import backups, database

from .. import options, terminal
from ..asking import confirm
from ..context import Context
from ..history.collect import no_run_going
from ..refusal import Refused
from ..upkeep import backup_schedule


def command(yes: options.Yes = False) -> None:
    """Rebuild a damaged or lost store from its automatic backups. The damaged file is kept.

    Example: `rem-reflect restore`
    """
    context = Context()
    store, folder = context.store, context.backups
    path = store / database.FILE_NAME
    whole = _if_sound(folder / backups.WHOLE)
    decisions = _if_sound(folder / backups.DECISIONS)
    if not (whole or decisions):
        raise Refused(
            f"There is no usable backup in {folder}. Move {path} aside, then `rem-reflect run` starts afresh."
        )
    if backups.is_sound(path) and not _is_behind(store, decisions):
        raise Refused("The store is sound and lacks nothing that the backup has, so it is left alone.")
    if not yes:
        confirm(f"Rebuild {path} from {folder}?")
    with no_run_going(store), backup_schedule.lock(store), TemporaryDirectory(dir=folder) as scratch:
        backups.rebuild(Path(scratch), whole, decisions)
        for suffix in ("-shm", "-wal", ""):
            if (old := Path(f"{path}{suffix}")).exists():
                shutil.move(old, folder / f"damaged-{context.run_name}.db{suffix}")
        Path(scratch, database.FILE_NAME).replace(path)
    what = (
        "Your verdicts, memories and slots are back"
        if decisions
        else "The store is back as of its weekly copy"
    )
    terminal.say(f"{what}. The old file is in {folder}. Next: rem-reflect run")


def _if_sound(backup: Path) -> Path | None:
    return backup if backups.is_sound(backup) else None


def _is_behind(store: Path, decisions: Path | None) -> bool:
    with closing(database.connect(str(store))) as db:
        return decisions is not None and backups.is_ahead(decisions, db)
