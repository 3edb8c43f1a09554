"""The part of a run that learns from each project once a week, if the owner has agreed to it."""

from collections.abc import Sequence

from returns.pipeline import is_successful

from rem_reflect.store import dossiers, sends

from ..context import Context
from ..models.gateway import Models, permit
from ..scope import project_name
from ..terminal import count
from .answers import Outcome
from .learner import learn_weekly

_HOUR = 3600
# Both are half a day short, since the daily run does not start at the same second each day.
_AFTER_AN_ANSWER, _AFTER_A_FAILURE = (7 * 24 - 12) * _HOUR, 12 * _HOUR


def learn_due_projects(context: Context, models: Models) -> None:
    """Learns each project whose week has passed and that has enough new entries, the busiest first."""
    permitted = permit(context, "weekly-learn")
    if not is_successful(permitted):
        models.notices.append(f"Weekly learning is stopped. {permitted.failure().reason}")
        return
    resting = _asked_lately(context)
    for project in dossiers.sessions_by_project(context.db):
        if project in resting:
            continue
        learned = learn_weekly(context, models, project)
        name = project_name(context.db, project)
        if learned.outcomes:
            models.notices += _summary(name, learned.outcomes)
        if learned.problem:
            models.notices.append(f"Weekly learning did not finish {name}. {learned.problem}")


def _summary(project: str, outcomes: Sequence[Outcome]) -> list[str]:
    fates = [lesson.fate for outcome in outcomes for lesson in outcome.lessons]
    new = sum(fate in ("new", "replaced") for fate in fates)
    dropped = sum(len(outcome.dropped) for outcome in outcomes)
    counts = f"{count(new, 'new lesson')}, {len(fates) - new} already known, {dropped} dropped"
    notes = [note for outcome in outcomes for note in outcome.notes]
    return [f"Weekly learning read {project}: {counts}.", *notes]


def _asked_lately(context: Context) -> set[str]:
    """The projects that got an answer within the week, even a useless one, or whose call failed today."""
    return {
        send.about
        for send in sends.listed(context.db, context.now - _AFTER_AN_ANSWER)
        if send.purpose == "weekly-learn"
        and send.at <= context.now
        and (send.status == "answered" or context.now - send.at < _AFTER_A_FAILURE)
    }
