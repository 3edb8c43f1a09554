"""A systemd user timer."""

from pathlib import Path

from rem_reflect import wiring
from rem_reflect.host.files import decoded, write_atomically

from ...context import Context
from ..installers.change import Change
from .control import file_has_text, query, run_or_refuse, sno_timer_warning

NAME = "systemd"
_TIMER, _SNO_TIMER = "rem-reflect.timer", "sno-rem-reflect.timer"
_CONTROL = ("systemctl", "--user")
_ON = {"ActiveState=active", "UnitFileState=enabled"}


def usable() -> bool:
    return bool(_state(_TIMER))


def armed() -> bool:
    return _ON.issubset(_state(_TIMER))


def arm(context: Context, job: wiring.Job) -> Change | None:
    units = dict(zip(_files(context), wiring.systemd_units(job), strict=True))
    if all(file_has_text(path, text) for path, text in units.items()) and armed():
        return None

    def apply() -> None:
        for path, text in units.items():
            write_atomically(path, text.encode(), new_mode=0o644)
        run_or_refuse(*_CONTROL, "daemon-reload")
        run_or_refuse(*_CONTROL, "enable", _TIMER)
        run_or_refuse(*_CONTROL, "restart", _TIMER)

    detail = "\n".join(f"# {path}\n{text}" for path, text in units.items())
    return Change(f"schedule a daily run with the systemd timer {_TIMER}", detail, apply)


def disarm(context: Context) -> Change | None:
    service, timer = _files(context)
    link = timer.parent / "timers.target.wants" / _TIMER
    if not (service.exists() or timer.exists()):
        return None

    def apply() -> None:
        if _state(_TIMER) & _ON:
            run_or_refuse(*_CONTROL, "disable", "--now", _TIMER)
        for path in (link, timer, service):
            path.unlink(missing_ok=True)
        query(*_CONTROL, "daemon-reload")

    return Change(f"remove the systemd timer {_TIMER}", f"{service}\n{timer}", apply)


def notes() -> list[str]:
    remedy = f"systemctl --user disable --now {_SNO_TIMER}"
    return [sno_timer_warning(_SNO_TIMER, remedy)] if _state(_SNO_TIMER) & _ON else []


def _files(context: Context) -> tuple[Path, Path]:
    folder = (context.home.override("XDG_CONFIG_HOME") or context.home.path / ".config") / "systemd" / "user"
    return folder / "rem-reflect.service", folder / _TIMER


def _state(unit: str) -> set[str]:
    """The unit's `Name=value` states, or none if systemd cannot be reached. An unknown unit is inactive."""
    done = query(*_CONTROL, "show", unit, "--property=ActiveState,UnitFileState")
    return set() if done.code else {word for word in decoded(done.stdout).split() if "State=" in word}
