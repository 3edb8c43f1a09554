"""An hourly line in the user's crontab, which starts a run if there has been none that day."""

import os
from pathlib import Path

from rem_reflect import wiring
from rem_reflect.host.files import write_atomically

from ...context import Context
from ...refusal import Refused
from ..installers.change import Change
from .control import file_has_text, query, run_or_refuse

NAME = "cron"


def usable() -> bool:
    return _table() is not None


def armed() -> bool:
    return bool(wiring.cron_entries(_table() or ""))


def arm(context: Context, job: wiring.Job) -> Change | None:
    path, script, table = _file(context), wiring.cron_script(job), _table() or ""
    edited = wiring.with_cron_entry(table, str(path))
    if file_has_text(path, script) and edited == table:
        return None

    def apply() -> None:
        write_atomically(path, script.encode())
        _edit(context, str(path))

    detail = "\n".join([*wiring.cron_entries(edited), f"# {path}", script])
    return Change("schedule a daily run with a line in your crontab", detail, apply)


def disarm(context: Context) -> Change | None:
    def apply() -> None:
        _edit(context, None)
        _file(context).unlink(missing_ok=True)

    ours = wiring.cron_entries(_table() or "")
    return Change("remove our line from your crontab", "\n".join(ours), apply) if ours else None


def notes() -> list[str]:
    return []


def _file(context: Context) -> Path:
    return context.store / "daily-run.sh"


def _table() -> str | None:
    """The user's crontab, or None if it cannot be read. Treating that as empty would erase their lines."""
    done = query("crontab", "-l")
    if done.code == 0 and not done.timed_out:
        return os.fsdecode(done.stdout)
    has_none = b"no crontab for" in done.stderr or (
        b"can't open" in done.stderr and b"No such file" in done.stderr  # BusyBox
    )
    return "" if has_none else None


def _edit(context: Context, script: str | None) -> None:
    """Adds or removes our line. The crontab is read again, since it may have changed while setup was asking."""
    table = _table()
    if table is None:
        raise Refused("`crontab -l` failed, so the crontab was left as it is. Correct that and try again.")
    edited = wiring.with_cron_entry(table, script)
    if edited != table:
        if table:
            write_atomically(context.backups / "crontab", os.fsencode(table))
        run_or_refuse("crontab", "-", stdin=os.fsencode(edited))
