"""A task in Windows' Task Scheduler."""

from pathlib import Path

from rem_reflect import wiring
from rem_reflect.host.files import write_atomically

from ...context import Context
from ..installers.change import Change
from .control import ask, holds, order

NAME = "Task Scheduler"
_TASK = ("/TN", "rem-reflect")


def usable() -> bool:
    return ask("schtasks", "/?").code == 0


def armed() -> bool:
    # Only the XML is the same in every language. Its encoding varies, and may be UTF-16.
    done = ask("schtasks", "/Query", *_TASK, "/XML")
    return done.code == 0 and b"<Enabled>false<" not in done.stdout.replace(b"\0", b"")


def arm(context: Context, job: wiring.Job) -> Change | None:
    path = _file(context)
    text = wiring.task_xml(job, Path(__file__).with_name("task.xml").read_text("utf-8"))
    if holds(path, text) and armed():
        return None

    def apply() -> None:
        # The file stands for what is registered, so it takes its name only afterwards.
        draft = path.with_suffix(".new.xml")
        write_atomically(draft, text.encode("utf-16"))
        order("schtasks", "/Create", *_TASK, "/XML", str(draft), "/F")
        draft.replace(path)

    return Change("schedule a daily run with the task rem-reflect", text, apply)


def disarm(context: Context) -> Change | None:
    def apply() -> None:
        order("schtasks", "/Delete", *_TASK, "/F")
        _file(context).unlink(missing_ok=True)

    return (
        None if ask("schtasks", "/Query", *_TASK).code else Change("remove the task rem-reflect", "", apply)
    )


def notes() -> list[str]:
    return []


def _file(context: Context) -> Path:
    return context.store / "daily-run.xml"
