"""Which lessons are shared, and in what words."""

import os
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path

from rem_reflect import recall, reminders
from rem_reflect.host import processes
from rem_reflect.proposals import IN_FORCE, LessonDetail, Proposal, detail_of
from rem_reflect.redaction import MASK, redact
from rem_reflect.store import queue

from ..context import Context

_NOBODYS_NAMES = {
    "root",
    "user",
    "home",
    "admin",
    "test",
    "node",
    "ubuntu",
    "runner",
    "agent",
    "vscode",
    "work",
}
_SHORTEST_NAME = 4


def entries(
    context: Context, root: Path, project: str, named: Collection[str], other_text: str
) -> tuple[dict[str, str], dict[str, str]]:
    """By id, the entry of each lesson to share, and why each other lesson is left out.

    `other_text` is what AGENTS.md says outside its entries.
    """
    reaching = queue.reaching(context.db, project)
    lessons = [each for each in reaching if each.kind == "lesson" and each.status in IN_FORCE]
    names = _owners_names(context, root, project)
    wanted, left_out = {}, {}
    for lesson in lessons:
        if detail_of(lesson, LessonDetail).told_by or lesson.source == "instructions":
            continue
        text, checks = f"When {_as_told(lesson).trigger}: {lesson.advice}", _checks(lesson, lessons)
        whole = "\n".join([text, *checks])
        if lesson.trial:
            left_out[lesson.id] = "it is on trial, and the file would tell every session"
        elif lesson.scope == "all" and lesson.id not in named:
            left_out[lesson.id] = "it is your habit for all projects. Name it to share it"
        elif MASK in whole or redact(whole) != whole:
            left_out[lesson.id] = "it has a secret, or the mask of one. Reword it with `edit`"
        elif reason := reminders.why_not_shareable(whole, names):
            left_out[lesson.id] = f"{reason}. Reword it with `edit`"
        elif not checks and recall.told_by_file([_as_told(lesson)], other_text):
            left_out[lesson.id] = "the file says it already"
        else:
            wanted[lesson.id] = reminders.shared_entry(lesson.id, text, checks)
    return wanted, left_out


def _as_told(lesson: Proposal) -> recall.Lesson:
    trigger = f"it is about {lesson.trigger}" if lesson.source == "offer" else lesson.trigger
    return recall.Lesson(lesson.id, trigger, lesson.advice)


def _checks(lesson: Proposal, lessons: Sequence[Proposal]) -> list[str]:
    """The lesson's own check, and those that were accepted for it apart."""
    others = [detail_of(each, LessonDetail) for each in lessons if not each.trial]
    details = [detail_of(lesson, LessonDetail), *(each for each in others if each.told_by == lesson.id)]
    return sorted({each.check for each in details if each.check})


def _owners_names(context: Context, root: Path, project: str) -> list[str]:
    """The owner's login and name in git. One that is part of the project's own name is no secret to its team."""
    names = [context.home.path.name]
    with suppress(OSError):
        done = processes.run(
            ["git", "config", "user.name"], stdin=b"", env=dict(os.environ), cwd=root, timeout=5
        )
        names.append(done.stdout.decode(errors="replace").strip())
    public = {*_NOBODYS_NAMES, *project.lower().split("/")[-2:]}
    return [name for name in names if len(name) >= _SHORTEST_NAME and name.lower() not in public]
