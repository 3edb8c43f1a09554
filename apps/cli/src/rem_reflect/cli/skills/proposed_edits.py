"""Puts skill edits into the queue as pending proposals. No skill's file is written before a verdict."""

from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace
from returns.pipeline import is_successful
from returns.result import Failure, Result, Success

from rem_reflect import lessons, proposals, reminders
from rem_reflect.host.files import digest
from rem_reflect.host.skills import Skill
from rem_reflect.lessons import Evidence
from rem_reflect.proposals import (
    Proposal,
    Refusal,
    SkillDetail,
    StagedSkill,
)
from rem_reflect.redaction import redact
from rem_reflect.store import history, queue
from rem_reflect.store.database import transaction

from ..context import Context
from ..refusal import Refused, granted
from . import new_skill_plan, redacted_text, skill_files


class Staging(Struct, frozen=True):
    """Where a proposed edit comes from, and why it is proposed."""

    id: str
    project: str
    source: str
    trigger: str
    summary: str
    evidence: tuple[Evidence, ...]
    page: str | None = None
    """The id of the page that explains the edit."""
    pages: tuple[str, ...] = ()
    """Every page that Sno cited for it."""


def stage_reminder(
    context: Context, staging: Staging, skill: Skill, line: str, replace_line: str | None = None
) -> Result[Proposal, Refusal]:
    """The pending proposal. A full block does not stop it: the owner picks a line to replace when accepting."""
    edit = reminders.Reminder(redact(line).strip(), replace_line or None)
    return _stage(context, staging, lambda: _edit_detail(context, staging, skill, edit))


def stage_patch(
    context: Context, staging: Staging, skill: Skill, ops: Sequence[reminders.Op]
) -> Result[Proposal, Refusal]:
    edit = reminders.Patch(tuple(replace(op, text=redact(op.text)) for op in ops))
    return _stage(context, staging, lambda: _edit_detail(context, staging, skill, edit))


def stage_new_skill(
    context: Context, staging: Staging, name: str, skill_md: str
) -> Result[Proposal, Refusal]:
    def new_skill_detail() -> SkillDetail:
        content = granted(reminders.new_skill(name, redact(skill_md)))
        places = new_skill_plan.free_places(context, staging.project, name)
        return SkillDetail(
            skill=name, skill_md=content.decode(), diff=redacted_text.diff(None, content, places[0])
        )

    return _stage(context, staging, new_skill_detail)


def _edit_detail(context: Context, staging: Staging, skill: Skill, edit: reminders.Edit) -> SkillDetail:
    is_installed = any(each.path == skill.path for each in skill_files.installed(context, staging.project))
    content = skill_files.content(Path(skill.path)) if is_installed else None
    if content is None:
        raise Refused(f"{skill.path} is not a skill in one of your agents' skill folders.")
    edited = reminders.apply(content, edit)
    if isinstance(edit, reminders.Reminder) and not is_successful(edited):
        if offer := edited.failure().offer:
            edited = reminders.apply(
                content, replace(edit, replaces=reminders.reminders_in(content)[offer - 1])
            )
    elif isinstance(edit, reminders.Patch) and reminders.already_says(content, edit):
        raise Refused("The skill already says what the patch adds.")
    staged = StagedSkill(skill.path, digest(content), redacted_text.redacted(content))
    return SkillDetail(
        skill=skill.name,
        edit=edit,
        staged=staged,
        diff=redacted_text.diff(content, granted(edited), skill.path),
    )


def _stage(
    context: Context, staging: Staging, prepare: Callable[[], SkillDetail]
) -> Result[Proposal, Refusal]:
    try:
        proposal = _proposal(context, staging, prepare())
        with transaction(context.db):
            return Success(_save(context, proposal, staging.evidence))
    except Refused as refusal:
        return Failure(Refusal(str(refusal)))


def _proposal(context: Context, staging: Staging, detail: SkillDetail) -> Proposal:
    return proposals.skill_edit_proposal(
        replace(detail, page=staging.page, pages=staging.pages),
        proposal_id=staging.id,
        source=staging.source,
        project=staging.project,
        trigger=redact(staging.trigger),
        summary=redact(staging.summary),
        now=context.now,
    )


def _save(context: Context, proposal: Proposal, evidence: Sequence[Evidence]) -> Proposal:
    """The proposal as saved. If the same edit is already waiting, that one gains the evidence instead."""
    db = context.db
    proposal = granted(proposals.admit_skill_edit(proposal, queue.everything(db)))
    queue.save(db, proposal, evidence)
    if times := queue.occasions(db).get(proposal.id):
        queue.rate(
            db,
            proposal.id,
            lessons.score(proposal.confidence, times, history.newest(db, context.now)),
            len(times),
        )
    return queue.get(db, proposal.id)
