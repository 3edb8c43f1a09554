from contextlib import closing

from rem_reflect.store import backups, database

from .. import options, terminal
from ..asking import confirm
from ..context import Context
from ..history.collect import no_run_going
from ..refusal import Refused
from ..upkeep import backup_schedule, restorer


def command(yes: options.Yes = False) -> None:
    """Rebuild a damaged or lost store from its automatic backups. The damaged file is kept.

    Example: `rem-reflect restore`
    """
    context = Context()
    store, folder = context.store, context.backups
    path = store / database.FILE_NAME
    if not restorer.usable_backups(context):
        raise Refused(
            f"There is no usable backup in {folder}. Move {path} aside, then `rem-reflect run` starts afresh."
        )
    if backups.is_sound(path) and not _is_behind(context):
        raise Refused("The store is sound and lacks nothing that the backup has, so it is left alone.")
    if not yes:
        confirm(f"Rebuild {path} from {folder}?")
    with no_run_going(store):
        notices = restorer.restore(context)
    terminal.say("The store is back as of its last backup.")
    for notice in notices:
        terminal.say(notice)
    terminal.say("Next: rem-reflect run")


def _is_behind(context: Context) -> bool:
    with closing(context.db):
        return bool(backup_schedule.losses(context))
