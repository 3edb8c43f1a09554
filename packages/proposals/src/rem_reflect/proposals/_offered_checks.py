"""Checks that wait for a verdict of their own: those of instruction files, and those for accepted lessons.

A file only offers. When its line changes or goes, an accepted check holds until the owner has looked at it.
"""

import re
from collections.abc import Collection, Iterable, Sequence

from msgspec.structs import replace

from rem_reflect.lessons import Instruction, Signature

from ._checks import check_of
from ._detail_access import detail_of, with_detail
from ._details import LessonDetail
from ._ids import new_id
from ._model import IN_FORCE, Proposal
from ._own_lessons import ANY_TIME
from ._written_rules import WrittenRule, rule_text, sentence_in, written_rules

_LONGEST_ENTRY = 3000
_FROM_A_FILE = "instructions"
_SHARED_ENTRY = re.compile(r"(?:When (?P<trigger>.+?): )?(?P<advice>.+) <!-- L-\S+ -->")
_LINE_GONE = "Its line has changed or is gone from"


def admit_written_checks(
    instructions: Sequence[Instruction],
    project: str,
    known: Sequence[Proposal],
    taken: Iterable[str],
    now: float,
) -> list[Proposal]:
    """The lessons to save: one for each new check in the files, and those whose line has gone or come back.

    `known` are the lessons that apply to `project`.
    """
    rules = {rule.check: rule for rule in reversed(written_rules(instructions)) if rule.check}
    texts = {rule_text(each.text) for each in instructions}
    changed, orphans = [], []
    for lesson in known:
        written = detail_of(lesson, LessonDetail).written_as
        if not written or lesson.project != project:
            continue
        is_there = written in texts or sentence_in(written) in rules
        if (after := _with_its_line(lesson) if is_there else _without_its_line(lesson)) != lesson:
            changed.append(after)
        if not is_there and after.status == "review":
            orphans.append(after)
    ids, seen = set(taken), _checks_met([*changed, *known])
    fresh = [rule for rule in reversed(rules.values()) if rule.check not in seen]
    for rule in fresh:
        lesson = _lesson_for(rule, project, ids, now, _predecessor(rule, fresh, orphans))
        lesson = _in_shared_words(lesson, rule, instructions)
        ids.add(lesson.id)
        changed.append(lesson)
    return changed


def check_for_accepted(
    lesson: Proposal, check: str | None, known: Iterable[Proposal], taken: Collection[str], now: float
) -> Proposal | None:
    """A proposal of `check` for a lesson that is in force. None if the owner has met that check before."""
    if check is None or lesson.status not in IN_FORCE or check in _checks_met([lesson, *known]):
        return None
    offered = Proposal(
        id=new_id("L", f"{lesson.project}\ncheck {check}", taken),
        source="learned-check",
        project=lesson.project,
        scope=lesson.scope,
        trigger=lesson.trigger,
        advice=lesson.advice,
        signature=Signature(f"check {check}"),
        score=lesson.score,
        note=f"A check for {lesson.id}, which you have accepted. That lesson stays as it is.",
        created_at=now,
    )
    return with_detail(offered, LessonDetail(check=check, told_by=lesson.id))


def is_only_a_check(lesson: Proposal) -> bool:
    """Whether it was made to carry a check, so that no other lesson is a repeat of it."""
    return lesson.source in (_FROM_A_FILE, "learned-check")


def citing(lesson: Proposal, line: Instruction) -> Proposal:
    """The lesson, as one that enforces what the line tells."""
    text = rule_text(line.text)
    detail = replace(detail_of(lesson, LessonDetail), told_by=line.file, written_as=text)
    return with_detail(replace(lesson, note=f"From {line.file} line {line.line}: {text}"), detail)


def _checks_met(lessons: Sequence[Proposal]) -> set[str | None]:
    """The checks that wait, hold, or were turned down."""
    met: set[str | None] = set()
    for lesson in lessons:
        if lesson.status not in ("superseded", "unlisted", "written"):
            met.update([check_of(lesson), *detail_of(lesson, LessonDetail).former_checks])
    return met


def _lesson_for(
    rule: WrittenRule, project: str, taken: set[str], now: float, replaces: str | None
) -> Proposal:
    lesson = Proposal(
        id=new_id("L", f"{project}\ncheck {rule.check}", taken),
        source=_FROM_A_FILE,
        project=project,
        trigger=ANY_TIME,
        advice=rule.text[0].upper() + rule.text[1:].removesuffix(".") + ".",
        signature=Signature(f"check {rule.check}"),
        score=1.0,
        created_at=now,
    )
    lesson = with_detail(lesson, LessonDetail(check=rule.check, conflicts_with=replaces))
    return citing(lesson, Instruction(rule.file, rule.line, rule.text))


def _in_shared_words(lesson: Proposal, rule: WrittenRule, instructions: Sequence[Instruction]) -> Proposal:
    """The lesson with the occasion and advice of the shared entry that its check stands under, if any."""
    above = [each.text for each in instructions if each.file == rule.file and each.line <= rule.line]
    bullet = next((text for text in reversed(above) if not text.startswith((" ", "\t"))), "")
    if not (entry := _SHARED_ENTRY.fullmatch(rule_text(bullet)[:_LONGEST_ENTRY])):
        return lesson
    lesson = replace(lesson, trigger=entry["trigger"] or ANY_TIME, advice=entry["advice"])
    return with_detail(lesson, replace(detail_of(lesson, LessonDetail), is_from_team=True))


def _predecessor(rule: WrittenRule, fresh: Sequence[WrittenRule], orphans: Sequence[Proposal]) -> str | None:
    """The id of the accepted lesson whose line became `rule`: the only one lost, where one line is new."""
    lost = [each.id for each in orphans if each.note.startswith(f"{_LINE_GONE} {rule.file}.")]
    new = [each for each in fresh if each.file == rule.file]
    return lost[0] if len(lost) == len(new) == 1 else None


def _without_its_line(lesson: Proposal) -> Proposal:
    """The lesson once no file tells it. One in force is told by us, and returns to the queue a single time."""
    detail = detail_of(lesson, LessonDetail)
    note = f"{_LINE_GONE} {detail.told_by}."
    if lesson.status == "pending":
        return replace(lesson, status="superseded", note=note)
    if lesson.status not in IN_FORCE or not detail.told_by:
        return lesson
    lesson = replace(lesson, status="review", note=f"{note} The check holds until you reject it.")
    return with_detail(lesson, replace(detail, told_by=""))


def _with_its_line(lesson: Proposal) -> Proposal:
    """The lesson as it was before its line went, as after a look at another branch."""
    if not lesson.note.startswith(_LINE_GONE) or lesson.status not in ("superseded", "review"):
        return lesson
    detail = detail_of(lesson, LessonDetail)
    file = lesson.note.removeprefix(f"{_LINE_GONE} ").partition(". ")[0].removesuffix(".")
    lesson = with_detail(
        replace(lesson, note=f"From {file}: {detail.written_as}"), replace(detail, told_by=file)
    )
    return replace(lesson, status="accepted" if lesson.status == "review" else "pending")
