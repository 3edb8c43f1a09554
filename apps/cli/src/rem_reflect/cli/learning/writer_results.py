"""Storing what the nightly writer found: a page, a lesson, and perhaps an edit to a skill."""

from hashlib import sha256

from msgspec.structs import replace
from returns.result import Failure

from rem_reflect import lessons, reminders
from rem_reflect.proposals import Admission, LessonDetail, Proposal, detail_of, with_detail
from rem_reflect.store import pages, queue
from rem_reflect.store.database import transaction
from rem_reflect.store.versions import UnsentPart

from ..context import Context
from ..skills.proposed_edits import Staging, stage_patch, stage_reminder
from . import drafter
from .writer_question import WriterQuestion


def keep_lesson(
    context: Context, run_name: str, part: UnsentPart, question: WriterQuestion, found: lessons.ModelLesson
) -> Admission:
    """Put the lesson in the queue and store its page. Returns how the queue took it."""
    db, answer, page_id = context.db, found.answer, f"{run_name}-{_part_digest(part)}"
    named = {found.draft.signature.key: f"L-{page_id}"}
    [admission] = drafter.admit(db, part.project, [found.draft], context.now, named)
    folder = question.skills[answer.skill].folder if answer.skill else None
    page = lessons.page(found, page_id, part.project, part.number, list(question.skills), folder)
    with transaction(db):
        pages.save(db, page, part.session, admission.proposal.id, context.now)
        lesson = queue.get(db, admission.proposal.id)
        # Nothing is added after a verdict, since the owner would not have seen it.
        if lesson.decided_at is None:
            queue.save(db, _with_page_and_reminder(lesson, page_id, found))
    return admission


def _with_page_and_reminder(lesson: Proposal, page_id: str, found: lessons.ModelLesson) -> Proposal:
    """The lesson with its page, skill and reminder filled in. Those that it already has are kept."""
    detail, answer = detail_of(lesson, LessonDetail), found.answer
    detail = replace(detail, page=detail.page or page_id)
    if answer.skill and answer.reminder:
        detail = replace(
            detail, skill=detail.skill or answer.skill, reminder=detail.reminder or answer.reminder
        )
    return with_detail(lesson, detail)


def stage_edit(
    context: Context, run_name: str, part: UnsentPart, question: WriterQuestion, found: lessons.ModelLesson
) -> str | None:
    """A notice of what was staged or refused, or None if the model asked for no edit."""
    answer = found.answer
    if not answer.skill or not (answer.reminder or answer.patch):
        return None
    skill, name = question.skills[answer.skill], f"{run_name}/{part.agent}"
    staging = Staging(
        id=name if answer.reminder else f"{name}-patch-{_part_digest(part)}",
        project=part.project,
        source="model",
        trigger=answer.trigger,
        summary=answer.advice,
        evidence=found.draft.evidence,
        page=f"{run_name}-{_part_digest(part)}",
    )
    if staging.id in queue.ids(context.db):
        return None
    if answer.reminder:
        staged = stage_reminder(context, staging, skill, answer.reminder)
    else:
        ops = [reminders.Op(op=e.op, target=e.target or "", text=e.text) for e in answer.patch or ()]
        staged = stage_patch(context, staging, skill, ops)
    if isinstance(staged, Failure):
        return f"An edit to the skill {skill.name} was not staged: {staged.failure().reason}"
    return f"An edit to the skill {skill.name} waits as {staging.id}."


def _part_digest(part: UnsentPart) -> str:
    identity = f"{part.purpose}\n{part.agent}\n{part.session}\n{part.number}"
    return sha256(identity.encode()).hexdigest()[:12]
