"""Building a project's dossiers from the store."""

import sys
from collections.abc import Set

from rem_reflect import learn
from rem_reflect.host import instructions
from rem_reflect.learn import Dossier, KnownLesson
from rem_reflect.lessons import Instruction
from rem_reflect.redaction import redact
from rem_reflect.store import dates, dossiers, history, queue

from ..context import Context
from ..prompt_files import read_prompt

_STATUS_WORDS = {
    "accepted": "accepted",
    "review": "accepted",
    "pending": "pending",
    "tbd": "pending",
    "rejected": "rejected",
    "retired": "rejected",
}


def unread_dossiers(
    context: Context,
    project: str,
    since: float | None = None,
    *,
    at_least: int = 1,
    just_sent: Set[str] = frozenset(),
    max_tokens: int | None = None,
) -> list[Dossier]:
    """The dossiers of what no model has read, or none if that is fewer than `at_least` entries.

    With `since`, they hold everything from then on, read or not. Entries in `just_sent` are left out.
    """
    db = context.db
    read, cited = dossiers.read_and_cited(db, project) if since is None else (frozenset(), frozenset())
    sessions = list(history.sessions(db, project, since or 0, dates.latest(context.now), replies=True))
    if at_least > 1 and learn.new_entries(sessions, read) < at_least:
        return []
    lines = instructions.lines(history.folders(db, project))
    return learn.build_dossiers(
        project,
        sessions,
        instructions=[Instruction(file, number, redact(text)) for file, number, text in lines],
        known=_known_lessons(context, project),
        prompt=read_prompt(__file__, "learn.md"),
        max_tokens=max_tokens or context.settings.learn_tokens,
        read=read.union(just_sent),
        cited=cited.union(just_sent),
    )


def whole_history(context: Context, project: str) -> list[Dossier]:
    """One dossier of all that the project has, however long, to look up quotes in; none if it has nothing."""
    return unread_dossiers(context, project, since=0, max_tokens=sys.maxsize)


def dossier_named(context: Context, dossier_id: str, since: float | None) -> Dossier | None:
    """The dossier as it was printed. One that a read-only store could not keep is built again."""
    if kept := dossiers.get(context.db, dossier_id):
        return kept
    built = (
        dossier
        for project in dossiers.sessions_by_project(context.db)
        for dossier in unread_dossiers(context, project, since)
    )
    return next((dossier for dossier in built if dossier.id == dossier_id), None)


def _known_lessons(context: Context, project: str) -> list[KnownLesson]:
    return [
        KnownLesson(each.id, _STATUS_WORDS[each.status], each.trigger, each.advice)
        for each in queue.reaching(context.db, project)
        if each.kind == "lesson" and each.status in _STATUS_WORDS
    ]
