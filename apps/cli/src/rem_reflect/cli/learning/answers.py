"""Taking a model's answer: its sound lessons are queued, and its dossier counts as read."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace
from returns.pipeline import is_successful
from returns.result import Failure, Result, Success

from rem_reflect import learn
from rem_reflect.learn import Answer, CheckedAnswer, Dossier, DroppedLesson
from rem_reflect.store import dossiers, observations
from rem_reflect.store.database import transaction

from .. import scope
from ..context import Context
from ..verdicts.proposal_json import Described, described
from .dossiers import dossier_named, whole_history
from .learned import admit_learned


class Queued(Struct, frozen=True):
    """A sound lesson, as the queue holds it."""

    fate: str
    """new, replaced (a draft), added (to a known lesson), rejected (as before) or written (in the instructions)."""
    proposal: Described
    replaces: list[str]
    """The ids of the drafts whose place it takes."""


class Outcome(Struct, frozen=True):
    """What came of the answer to one dossier."""

    id: str
    project: str
    lessons: list[Queued]
    dropped: Sequence[DroppedLesson]
    dropped_quotes: int
    read: bool
    """Whether the dossier's history now counts as read."""
    notes: Sequence[str]


def take_reply(context: Context, dossier: Dossier, reply: str) -> Result[Outcome, str]:
    """What came of a provider's reply to `dossier`, or why it holds no answer."""
    parsed = learn.parse_answers(reply)
    if not is_successful(parsed):
        return Failure(parsed.failure())
    answers = parsed.unwrap()
    lessons = tuple(lesson for answer in answers for lesson in answer.lessons)
    # We know what was asked, whichever id the model wrote.
    answer = Answer(dossier.id, lessons, answers[-1].cut_off)
    return Success(_take(context, dossier, learn.check_answer(answer, dossier)))


def take_pasted(
    context: Context, text: str, name: str | None, since: float | None
) -> tuple[list[Outcome], list[str]]:
    """What came of each answer in `text`, and why any could not be used. `name` is the owner's `--project`."""
    parsed = learn.parse_answers(text)
    if not is_successful(parsed):
        return [], [f"{parsed.failure()} Nothing was changed."]
    # All are found before any is taken, since a dossier that is built again lists the known lessons.
    found = [(answer, _checked(context, answer, name, since)) for answer in parsed.unwrap()]
    outcomes = [_take(context, *checked) for _, checked in found if checked]
    return outcomes, [_unknown(answer) for answer, checked in found if not checked]


def _checked(
    context: Context, answer: Answer, name: str | None, since: float | None
) -> tuple[Dossier, CheckedAnswer] | None:
    """The answer's dossier and what it proves. Without that dossier, the quotes are sought in the history."""
    if answer.dossier and (dossier := dossier_named(context, answer.dossier, since)):
        return dossier, learn.check_answer(answer, dossier)
    projects = list(dossiers.sessions_by_project(context.db))
    meant = scope.project_named(context.db, name) if name else scope.project_at(context.db, ".")
    candidates = [
        (dossier, replace(learn.check_answer(answer, dossier), marks_read=False))
        for project in ([meant] if name or meant in projects else projects)
        for dossier in whole_history(context, project)
    ]
    proven = [(dossier, checked) for dossier, checked in candidates if checked.lessons]
    return max(proven, key=lambda pair: len(pair[1].lessons), default=None)


def _unknown(answer: Answer) -> str:
    fault = (
        f"The dossier {answer.dossier} is not known here"
        if answer.dossier
        else 'The answer names no "dossier"'
    )
    return (
        f"{fault}, and the history proves none of its lessons. `rem-reflect learn --print` gives a new one."
    )


def _take(context: Context, dossier: Dossier, checked: CheckedAnswer) -> Outcome:
    # The lessons go first: after a kill between the two steps, the history is read again and nothing is lost.
    admitted = admit_learned(context, dossier.project, checked.lessons)
    queued = [
        Queued(each.fate, described(context.db, each.proposal), [draft.id for draft in each.replaced])
        for each in admitted
    ]
    queued += [Queued("new", described(context.db, each.offered), []) for each in admitted if each.offered]
    if checked.marks_read:
        cited = {key for lesson in checked.lessons for key in lesson.cited}
        with transaction(context.db):
            dossiers.mark_read(context.db, dossier, cited, context.now)
            observations.mark_read(context.db, dossier)
    return Outcome(
        dossier.id,
        dossier.project,
        queued,
        checked.dropped,
        checked.dropped_quotes,
        checked.marks_read,
        checked.notes,
    )
