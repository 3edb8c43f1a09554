"""Whether the daily job is alive, and what to tell the owner when it is not."""

from msgspec import Struct

_DAY = 86_400
_STALE_AFTER = 2 * _DAY
# Runs by hand would otherwise hide a dead timer.
_SILENT_AFTER = 4 * _DAY


class Pulse(Struct, frozen=True):
    """What is known about the schedule and the last run."""

    now: float
    last_start: float | None
    last_status: str
    last_error: str | None
    last_timer_start: float | None
    locked: bool
    armed: bool
    can_schedule: bool
    """Whether this system has a scheduler that setup can use."""
    armed_at: float | None = None

    @property
    def scheduled_by_owner(self) -> bool:
        """Whether the owner runs their own scheduler: setup has none to use, yet a timer ran recently."""
        started = self.last_timer_start
        return not self.can_schedule and started is not None and self.now - started <= _STALE_AFTER


def job_problems(pulse: Pulse) -> list[str]:
    """One message for each problem with the daily run, giving its cause and its fix."""
    problems = _about_last_run(pulse)
    silent_since = max(pulse.last_timer_start or 0, pulse.armed_at or 0)
    if pulse.armed and not problems and silent_since and (age := pulse.now - silent_since) > _SILENT_AFTER:
        fix = "If the machine was on, `rem-reflect setup` repairs it."
        problems.append(f"The schedule has not started a run for {age // _DAY:.0f} days. {fix}")
    if not (pulse.armed or pulse.scheduled_by_owner):
        fix = (
            "Run `rem-reflect setup`."
            if pulse.can_schedule
            else "No scheduler is usable here: have your own start `rem-reflect run --trigger timer` daily."
        )
        problems.append(f"No daily run is scheduled. {fix}")
    return problems


def _about_last_run(pulse: Pulse) -> list[str]:
    if pulse.last_start is None:
        return ["There has been no run yet. Run `rem-reflect run`."]
    running, age = pulse.last_status == "running", pulse.now - pulse.last_start
    problems = []
    if pulse.last_status == "failed" or (running and not pulse.locked):
        cause = pulse.last_error or "it was stopped"
        problems.append(f"The last run failed ({cause}). Run `rem-reflect run` again.")
    if age > _STALE_AFTER:
        if running and pulse.locked:
            fix = "It still holds the lock: end that process, then run `rem-reflect run`."
        elif pulse.armed:
            fix = "Run `rem-reflect run`. If the machine was on, `rem-reflect setup` repairs the schedule."
        else:
            fix = "Run `rem-reflect run`."
        problems.append(f"The last run started {age // _DAY:.0f} days ago. {fix}")
    return problems
