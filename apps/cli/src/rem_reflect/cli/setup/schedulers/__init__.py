"""The daily run, in the first scheduler that works here."""

import shlex
import sys
from typing import Protocol

from rem_reflect.wiring import Job

from ...context import Context
from ...refusal import Refused
from ..installers import program_command
from ..installers.change import Change, Plan
from . import cron, launchd, systemd, task_scheduler
from .job import daily_job


class Scheduler(Protocol):
    NAME: str

    def usable(self) -> bool: ...

    def armed(self) -> bool: ...

    def arm(self, context: Context, job: Job) -> Change | None:
        """None when there is nothing to change."""

    def disarm(self, context: Context) -> Change | None: ...

    def notes(self) -> list[str]: ...


_BY_SYSTEM: dict[str, tuple[Scheduler, ...]] = {"darwin": (launchd, cron), "win32": (task_scheduler,)}
_ELSEWHERE: tuple[Scheduler, ...] = (systemd, cron)
_HERE = _BY_SYSTEM.get(sys.platform, _ELSEWHERE)


def plan(context: Context, wanted: bool) -> Plan:
    chosen = usable() if wanted else None
    result = Plan()
    for scheduler in _HERE:
        try:
            arming = scheduler is chosen
            change = scheduler.arm(context, daily_job(context)) if arming else scheduler.disarm(context)
        except (Refused, OSError) as error:
            result.refusals.append(f"The {scheduler.NAME} schedule was left as it is: {error}")
            return result
        result.changes += [change] if change else []
        result.notes += scheduler.notes() if wanted else []
    if wanted and not chosen:
        command = shlex.join(Job(tuple(program_command(context)), {}).command())
        tried = " or ".join(scheduler.NAME for scheduler in _HERE)
        result.notes.append(f"No scheduler is usable here ({tried}). Have your own run this daily: {command}")
    return result


def armed(context: Context) -> str | None:
    """The name of the scheduler that will start the next run."""
    return next((scheduler.NAME for scheduler in _HERE if scheduler.armed()), None)


def usable() -> Scheduler | None:
    return next((scheduler for scheduler in _HERE if scheduler.usable()), None)
