"""The daily run, in the first scheduler that works here."""

import shlex
import sys
from typing import Protocol

from rem_reflect.wiring import Job

from ...context import Context
from ...refusal import Refused
from ..installers import program_command
from ..installers.change import Change, Plan
from . import cron, launchd, network, systemd, task_scheduler
from .job import daily_job


class Scheduler(Protocol):
    NAME: str

    def usable(self) -> bool: ...

    def armed(self) -> bool:
        """Whether our job is scheduled in it."""

    def arm(self, context: Context, job: Job) -> Change | None:
        """The change that schedules the job, or None if it is already scheduled."""

    def disarm(self, context: Context) -> Change | None:
        """The change that removes our job, or None if there is none."""

    def notes(self) -> list[str]: ...


_BY_SYSTEM: dict[str, tuple[Scheduler, ...]] = {"darwin": (launchd, cron), "win32": (task_scheduler,)}
_DEFAULT: tuple[Scheduler, ...] = (systemd, cron)
_CANDIDATES = _BY_SYSTEM.get(sys.platform, _DEFAULT)


def plan(context: Context, wanted: bool) -> Plan:
    """The plan that schedules the daily run in one scheduler, if `wanted`, and removes it from the others."""
    chosen = usable() if wanted else None
    result = Plan()
    if change := network.save(context) if wanted else network.remove(context):
        result.changes.append(change)
    for scheduler in _CANDIDATES:
        try:
            is_chosen = scheduler is chosen
            change = scheduler.arm(context, daily_job(context)) if is_chosen else scheduler.disarm(context)
        except (Refused, OSError) as error:
            result.refusals.append(f"The {scheduler.NAME} schedule was left as it is: {error}")
            return result
        if change:
            result.changes.append(change)
        if wanted:
            result.notes += scheduler.notes()
    if wanted and not chosen:
        command = shlex.join(Job(tuple(program_command(context)), {}).command())
        tried = " or ".join(scheduler.NAME for scheduler in _CANDIDATES)
        result.notes.append(f"No scheduler is usable here ({tried}). Have your own run this daily: {command}")
    return result


def armed(context: Context) -> str | None:
    """The name of the scheduler that will start the next run."""
    return next((scheduler.NAME for scheduler in _CANDIDATES if scheduler.armed()), None)


def usable() -> Scheduler | None:
    return next((scheduler for scheduler in _CANDIDATES if scheduler.usable()), None)
