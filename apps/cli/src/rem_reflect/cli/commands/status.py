import typer

from rem_reflect import mining
from rem_reflect.store import coverage, history, queue, runs

from .. import options, terminal
from ..context import Context
from ..steps.running import run_lock
from ..views.proposal_json import instant


def command(as_json: options.Json = False) -> None:
    """Show how the last run went and what waits. Exits 1 when something needs your attention.

    Example: `rem-reflect status`
    """
    context = Context()
    last, counts = runs.last(context.db), queue.counts(context.db)
    sessions, _ = history.count_sessions(context.db, 0, context.now)
    drifts = mining.drift(coverage.yields(context.db))
    with run_lock(context.store) as idle:
        problems = [*_problems(last, idle), *map(_about_drift, drifts)]
    if as_json:
        terminal.print_json(
            {
                "last_run": last,
                "sessions": sessions,
                "proposals": counts,
                "drift": drifts,
                "problems": problems,
            }
        )
    else:
        if last:
            terminal.say(f"Last run: {instant(last.started_at).astimezone():%Y-%m-%d %H:%M}, {last.status}")
        terminal.say(f"Sessions: {sessions:,}")
        terminal.say("Lessons: ", ", ".join(f"{n} {status}" for status, n in counts.items()) or "none")
        for problem in problems:
            terminal.say((problem, "red"))
    raise typer.Exit(1 if problems else 0)


def _problems(last: runs.Run | None, idle: bool) -> list[str]:
    if last is None:
        return ["There has been no run yet. Run `rem-reflect run`."]
    if last.status == "failed" or (last.status == "running" and idle):
        return [f"The last run failed ({last.error or 'it was stopped'}). Run `rem-reflect run` again."]
    return []


def _about_drift(drift: mining.Drift) -> str:
    recent = terminal.count(drift.recent, "recent transcript")
    signs = {"many unknown or bad records": drift.unread, "no events": drift.empty}
    seen = " and ".join(f"{number} gave {sign}" for sign, number in signs.items() if number)
    return (
        f"The format of {drift.agent} may have changed: of its {recent}, {seen}, such as {drift.example}. "
        "Upgrade rem-reflect, then run `rem-reflect verify --repair`."
    )
