"""A task in Windows' Task Scheduler."""

from pathlib import Path

from rem_reflect import wiring
from rem_reflect.host.files import write_atomically

from ...context import Context
from ..installers.change import Change
from .control import file_has_text, query, run_or_refuse

NAME = "Task Scheduler"
_TASK = ("/TN", "rem-reflect")


def usable() -> bool:
    return query("schtasks", "/?").code == 0


def armed() -> bool:
    # Only the XML is the same in every language. Its encoding varies, and may be UTF-16.
    done = query("schtasks", "/Query", *_TASK, "/XML")
    return done.code == 0 and b"<Enabled>false<" not in done.stdout.replace(b"\0", b"")


def arm(context: Context, job: wiring.Job) -> Change | None:
    path = _file(context)
    text = wiring.task_xml(job, Path(__file__).with_name("task.xml").read_text("utf-8"))
    if file_has_text(path, text) and armed():
        return None

    def apply() -> None:
        # The file records what is registered, so it gets its final name only once that succeeds.
        draft = path.with_suffix(".new.xml")
        write_atomically(draft, text.encode("utf-16"))
        run_or_refuse("schtasks", "/Create", *_TASK, "/XML", str(draft), "/F")
        draft.replace(path)

    return Change("schedule a daily run with the task rem-reflect", text, apply)


def disarm(context: Context) -> Change | None:
    def apply() -> None:
        run_or_refuse("schtasks", "/Delete", *_TASK, "/F")
        _file(context).unlink(missing_ok=True)

    exists = query("schtasks", "/Query", *_TASK).code == 0
    return Change("remove the task rem-reflect", "", apply) if exists else None


def notes() -> list[str]:
    return []


def _file(context: Context) -> Path:
    return context.store / "daily-run.xml"
