"""A run in four steps: collect, draft, ask models, and report."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rem_reflect import proposals
from rem_reflect.host import settings
from rem_reflect.host.files import write_atomically
from rem_reflect.ingest.collecting import Collected
from rem_reflect.redaction import redact
from rem_reflect.store import history, prompt_words, queue, runs

from ..cloud import reply_accounts
from ..cloud.follow_up import after_run
from ..context import Context
from ..history.collect import collect_new, run_lock
from ..history.deliveries import import_deliveries
from ..learning.drafter import draft_lessons
from ..models.gateway import Models
from ..receipts.results import update_receipts
from ..transfer.sno_folder import import_notice
from ..upkeep import backup_schedule, clock
from ..upkeep.retention import apply_retention, recall_expired
from ..verdicts.proposal_json import described
from . import run_report
from .night import night
from .queue_upgrade import upgrade_queue
from .run_result import RunResult

_SHOWN = 10
_DAY = 86_400


def run(
    context: Context, trigger: str, since: float | None, *, dry_run: bool = False, offline: bool = False
) -> RunResult | None:
    """The result of one run, or None if another run holds the lock.

    With `offline`, the night is left out whatever the settings say.
    """
    db, start, name = context.db, context.window_start(since), context.run_name
    with run_lock(context.store) as held:
        if not held:
            return None
        previous, known = runs.last(db), set(queue.ids(db))
        clock.note_reading(context)
        with _logged(context, name, trigger, known, tell_sno=not (offline or dry_run)):
            # 1. Collect what is new from every agent.
            recall_expired(context)
            collected = collect_new(context)

            # 2. Draft lessons without a model.
            upgrade_queue(db, context.now)
            touched = draft_lessons(db, start, context.now)

            # 3. Ask models or Sno, if the mode allows.
            models = Models(context, run=name, dry_run=dry_run)
            _ask_models(context, models, name, since, offline=offline, by_timer=trigger == "timer")

            # 4. Update receipts and write the report.
            update_receipts(context)
            if not dry_run:
                models.notices += apply_retention(context, start)
            prompt_words.refresh(db)
            result = _result(context, name, start, collected, touched, known, previous, models)
            write_atomically(Path(result.report), run_report.markdown(result).encode(errors="replace"))
        backup_schedule.weekly(context)
    return result


def _ask_models(
    context: Context, models: Models, run_name: str, since: float | None, *, offline: bool, by_timer: bool
) -> None:
    """The night and the weekly steps, which need to know which lessons the hooks have delivered."""
    import_deliveries(context)
    if not offline:
        night(context, models, run_name, since)
        if notice := import_notice(context):
            models.notices.append(notice)
    if by_timer:
        from ..findings.miners import mine_weekly

        mine_weekly(context, context.window_start(since), models)
    # Last, since many projects could use up the day's budget. Those that are left go tomorrow.
    if not offline and context.settings.learn_weekly not in (None, settings.OFF):
        from ..learning.weekly_learning import learn_due_projects

        learn_due_projects(context, models)


@contextmanager
def _logged(context: Context, name: str, trigger: str, known: set[str], *, tell_sno: bool) -> Iterator[None]:
    """Records the run's start and its success or failure. `known` has the ids of earlier proposals."""
    db, started = context.db, time.monotonic()
    row = runs.start(db, name, trigger, context.now)
    try:
        yield
    except Exception as error:
        runs.finish(db, row, redact(str(error)) or type(error).__name__)
        if tell_sno:
            after_run(context, trigger, 0, time.monotonic() - started, None)
        raise
    runs.finish(db, row)
    if tell_sno:
        _, sessions = history.count_sessions(db, context.now - _DAY, context.now)
        new = [queue.get(db, each) for each in queue.ids(db) if each not in known]
        after_run(context, trigger, sessions, time.monotonic() - started, new)


def _result(
    context: Context,
    name: str,
    since: float,
    collected: Collected,
    touched: set[str],
    known: set[str],
    previous: runs.Run | None,
    models: Models,
) -> RunResult:
    db = context.db
    pending = [each for each in queue.having(db, ["pending"]) if each.kind != "finding"]
    sessions, in_window = history.count_sessions(db, since, context.now)
    verdicts = proposals.standing_verdicts(queue.decisions(db))
    return RunResult(
        id=name,
        since=since,
        collected=collected,
        sessions=sessions,
        sessions_in_window=in_window,
        new=sum(each.id not in known for each in pending),
        pending=len(pending),
        proposals=[described(db, proposal) for proposal in pending[:_SHOWN]],
        written=[described(db, p) for p in queue.having(db, ["written"]) if p.id in touched][:_SHOWN],
        flagged=[described(db, p) for p in queue.having(db, ["review"])],
        agent_verdicts=[
            v for v in verdicts if v.via == "agent" and (not previous or v.at >= previous.started_at)
        ],
        notices=models.account(),
        would_send=models.previews,
        from_sno=reply_accounts.since(db, context.now),
        report=str(context.store / "reports" / f"{name}.md"),
    )
