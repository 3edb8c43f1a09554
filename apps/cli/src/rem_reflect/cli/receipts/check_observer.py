"""Storing what each session shows about the checks in force."""

from collections import Counter
from collections.abc import Mapping, Sequence, Set
from math import inf

from rem_reflect import checks, receipts
from rem_reflect.checks import Check
from rem_reflect.proposals import Proposal, check_of
from rem_reflect.receipts import BASELINE, Acceptance
from rem_reflect.store import observations, past_sessions
from rem_reflect.store.database import transaction

from ..audit.replaying import Replayer
from ..context import Context


def observe_checks(
    context: Context,
    in_force: Sequence[Proposal],
    accepted: Mapping[str, Acceptance],
    new_ids: Set[str],
    changed: Set[tuple[str, str]],
) -> None:
    """Replays the checks over the `changed` sessions, and those of `new_ids` back through their baselines."""
    parsed = [(each, checks.parse(text)) for each in in_force if (text := check_of(each))]
    lessons = [(lesson, check) for lesson, check in parsed if isinstance(check, Check)]
    has_new = any(lesson.id in new_ids for lesson, _ in lessons)
    if not lessons or not (changed or has_new):
        return
    db, replayer, first_quotes = context.db, Replayer(context), observations.first_quotes(context.db)
    baselines, complete, rows = Counter[str](), set[str](), []
    for session in past_sessions.newest_first(db, None, only=None if has_new else changed):
        is_changed = (session.agent, session.name) in changed
        due = [
            (lesson, check)
            for lesson, check in lessons
            if lesson.id not in complete
            and (is_changed or lesson.id in new_ids)
            and (receipts.applies_everywhere(lesson) or lesson.project == session.project)
        ]
        replays = replayer.session([check for _, check in due], session) if due else []
        for (lesson, _), replayed in zip(due, replays, strict=True):
            acceptance = accepted[lesson.id]
            if not (met := receipts.check_met(replayed.chances, acceptance.since)):
                continue
            rows.append((lesson.id, session.agent, session.name, met))
            if met.until < acceptance.first:
                baselines[lesson.id] += 1
            if baselines[lesson.id] > BASELINE and met.until < first_quotes.get(lesson.id, inf):
                complete.add(lesson.id)
    with transaction(db):
        observations.save_checks_met(db, rows)
