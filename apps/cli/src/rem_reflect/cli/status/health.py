"""Gathers what `status` reports: the last run, the schedule, the hooks and any problems."""

from rem_reflect import mining, wiring
from rem_reflect.host import hook_log
from rem_reflect.host.agents import claude_code
from rem_reflect.proposals import IN_FORCE
from rem_reflect.store import chat_senders, coverage, deliveries, history, notes, queue, runs

from ..cloud.upload_night import queue_problems
from ..context import Context
from ..findings import judge
from ..history.collect import run_lock
from ..history.deliveries import import_deliveries
from ..setup import enforcement, installers, schedulers, weekly_agreement
from ..setup.installers import plugin_state
from ..setup.schedulers import heartbeat, network
from ..upkeep import backup_schedule
from . import status_text
from .crowded_lessons import crowded_out
from .status_text import Status

ARMED_AT = notes.ARMED_AT
_RECENT_SECONDS = 7 * 86_400


def gather(context: Context) -> Status:
    db = context.db
    try:
        with run_lock(context.store) as idle:
            last = runs.last(db)
    except OSError:
        # A sandbox forbids taking the lock, so only the last run's record says whether it is going.
        last = runs.last(db)
        idle = last is None or last.status != "running"
    if idle:
        import_deliveries(context)
    schedule, last_timer = schedulers.armed(context), runs.last(db, "timer")
    # The heartbeat may be starting Sno's rem-reflect; a timer run of our own shows that it is not.
    schedule = schedule or (heartbeat.NAME if last_timer and heartbeat.armed() else None)
    pulse = wiring.Pulse(
        now=context.now,
        last_start=last.started_at if last else None,
        last_status=last.status if last else "",
        last_error=last.error if last else None,
        last_timer_start=last_timer.started_at if last_timer else None,
        locked=not idle,
        armed=bool(schedule),
        can_schedule=bool(schedule or schedulers.usable()),
        armed_at=notes.get_time(db, notes.ARMED_AT) or None,
    )
    drifts, reach = mining.drift(coverage.yields(db)), deliveries.reach(db)
    lessons = [each for each in queue.having(db, IN_FORCE) if each.kind == "lesson"]
    unpinned_left_out, pins_left_out = crowded_out(context)
    return Status(
        last_run=last,
        locked=not idle,
        schedule="your own" if pulse.scheduled_by_owner else schedule,
        hooks=installers.hook_states(context),
        enforcement=enforcement.standings(context, lessons),
        hook_failures=status_text.failures_by_agent(
            hook_log.recent(str(context.store), context.now - _RECENT_SECONDS)
        ),
        sessions=history.count_sessions(db, 0, context.now)[0],
        proposals=queue.counts(db),
        never_delivered=[each.id for each in lessons if not reach.get(each.id, deliveries.Reach()).delivered],
        crowded_out=unpinned_left_out,
        pins_left_out=pins_left_out,
        unattributed=chat_senders.unattributed(db),
        drift=drifts,
        claude_keeps_days=claude_code.days_kept(context.home),
        judge=judge.what_it_waits_for(context),
        problems=[
            *wiring.job_problems(pulse),
            *(network.problems(context) if schedule else []),
            *plugin_state.problems(context),
            *map(status_text.about_drift, drifts),
            *weekly_agreement.problems(context),
            *queue_problems(context),
            *backup_schedule.losses(context),
        ],
    )
