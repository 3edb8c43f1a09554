"""A launchd agent."""

import os
from pathlib import Path

from rem_reflect import wiring
from rem_reflect.host.files import write_atomically

from ...context import Context
from ..installers.change import Change
from .control import file_has_text, query, run_or_refuse, sno_timer_warning

NAME = "launchd"
_LABEL, _SNO_TIMER = "local.rem-reflect", "ai.sno.rem-reflect"


def usable() -> bool:
    return query("launchctl", "print", _domain()).code == 0


def armed() -> bool:
    return _loaded(_LABEL)


def arm(context: Context, job: wiring.Job) -> Change | None:
    path, text = _file(context), wiring.launchd_plist(job, _LABEL)
    if file_has_text(path, text) and armed():
        return None

    def apply() -> None:
        _unload()
        write_atomically(path, text.encode(), new_mode=0o644)
        run_or_refuse("launchctl", "enable", f"{_domain()}/{_LABEL}")
        run_or_refuse("launchctl", "bootstrap", _domain(), str(path))

    return Change(f"schedule a daily run with the launchd agent {_LABEL}", f"# {path}\n{text}", apply)


def disarm(context: Context) -> Change | None:
    path = _file(context)

    def apply() -> None:
        _unload()
        path.unlink(missing_ok=True)

    return Change(f"remove the launchd agent {_LABEL}", str(path), apply) if path.exists() else None


def notes() -> list[str]:
    remedy = f"launchctl bootout {_domain()}/{_SNO_TIMER}; launchctl disable {_domain()}/{_SNO_TIMER}"
    return [sno_timer_warning(_SNO_TIMER, remedy)] if _loaded(_SNO_TIMER) else []


def _file(context: Context) -> Path:
    return context.home.path / "Library" / "LaunchAgents" / f"{_LABEL}.plist"


def _domain() -> str:
    return f"gui/{os.getuid()}"


def _loaded(label: str) -> bool:
    return query("launchctl", "print", f"{_domain()}/{label}").code == 0


def _unload() -> None:
    if armed():
        run_or_refuse("launchctl", "bootout", f"{_domain()}/{_LABEL}")
