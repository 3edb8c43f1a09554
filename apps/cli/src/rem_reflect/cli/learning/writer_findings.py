"""Keeping what the nightly writer found: a page, a lesson, and perhaps an edit to a skill."""

from hashlib import sha256

from msgspec.structs import replace
from returns.result import Failure

from rem_reflect import lessons, reminders
from rem_reflect.proposals import Admission
from rem_reflect.store import pages, queue
from rem_reflect.store.database import transaction
from rem_reflect.store.versions import UnsentPart

from ..context import Context
from ..skills.proposed_edits import Staging, stage_patch, stage_reminder
from . import drafter
from .writer_question import Shown


def keep_lesson(
    context: Context, run_name: str, version: UnsentPart, shown: Shown, finding: lessons.Finding
) -> Admission:
    db, answer, page_id = context.db, finding.answer, f"{run_name}-{_digest(version)}"
    named = {finding.draft.signature.key: f"L-{page_id}"}
    [admission] = drafter.admit(db, version.project, [finding.draft], context.now, named)
    folder = shown.skills[answer.skill].folder if answer.skill else None
    page = lessons.page(finding, page_id, version.project, version.number, list(shown.skills), folder)
    with transaction(db):
        pages.save(db, page, version.session, admission.proposal.id, context.now)
        lesson = queue.get(db, admission.proposal.id)
        # What the owner has decided on must not come to mean more than it did.
        if lesson.decided_at is None:
            detail: dict[str, object] = {"page": page_id}
            if answer.reminder:
                detail |= {"skill": answer.skill, "reminder": answer.reminder}
            queue.save(db, replace(lesson, detail=detail | lesson.detail))
    return admission


def stage_edit(
    context: Context, run_name: str, version: UnsentPart, shown: Shown, finding: lessons.Finding
) -> str | None:
    """A notice of what was staged or refused; None where the finding asks for no edit."""
    answer = finding.answer
    if not answer.skill or not (answer.reminder or answer.patch):
        return None
    skill, name = shown.skills[answer.skill], f"{run_name}/{version.agent}"
    staging = Staging(
        id=name if answer.reminder else f"{name}-patch-{_digest(version)}",
        project=version.project,
        source="model",
        trigger=answer.trigger,
        summary=answer.advice,
        evidence=finding.draft.evidence,
        detail={"page": f"{run_name}-{_digest(version)}"},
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


def _digest(version: UnsentPart) -> str:
    identity = f"{version.purpose}\n{version.agent}\n{version.session}\n{version.number}"
    return sha256(identity.encode()).hexdigest()[:12]
