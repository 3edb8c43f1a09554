"""Queueing Sno's proposals for skills. No file is written before a verdict."""

import os
from pathlib import Path

from rem_reflect import sno
from rem_reflect.host import files
from rem_reflect.host.skills import Skill
from rem_reflect.proposals import SkillDetail, detail_of
from rem_reflect.redaction import redact
from rem_reflect.store import cloud, judgments, notes
from rem_reflect.store.database import Database, transaction

from ..context import Context
from ..refusal import Refused, granted
from ..skills import skill_files
from ..skills.proposed_edits import Staging, stage_new_skill, stage_patch, stage_reminder


def stage(context: Context, edit: sno.CloudEdit) -> str | None:
    """Queues the edit unless it is already known, and returns a notice if it did."""
    db = context.db
    if edit.kind == "no_action":
        with transaction(db):
            notes.put(db, f"sno no action {edit.id}", edit.summary)
        return None
    if judgments.item_of(db, edit.judgment_id):
        return None
    cited = _evidence(db, edit)
    project, evidence = sno.project_of(cited), tuple(each for _, each in cited)
    pages = tuple(edit.page_ids)
    staging = Staging(edit.id, project, "sno", edit.trigger, edit.summary, evidence, pages[0], pages)
    if edit.kind == "create":
        staged = stage_new_skill(context, staging, edit.target, edit.skill_md)
    elif edit.kind == "body":
        staged = stage_patch(context, staging, _unchanged_skill(context, project, edit), edit.ops)
    else:
        skill = _unchanged_skill(context, project, edit)
        staged = stage_reminder(context, staging, skill, edit.line, edit.replace_line)
    proposal = granted(staged)
    with transaction(db):
        cloud.link(db, "proposal", proposal.id, edit.judgment_id)
    what = "the new skill" if edit.kind == "create" else "an edit to the skill"
    return f"Sno proposes {what} {detail_of(proposal, SkillDetail).skill}. It waits as {proposal.id}."


def installed_at(context: Context, project: str, folder: str) -> Skill | None:
    """The installed skill in `folder`, or None. A link counts only if it leads to another SKILL.md."""
    real = os.path.realpath(os.path.join(folder, "SKILL.md"))
    if os.path.basename(real) != "SKILL.md":
        return None
    return next((each for each in skill_files.installed(context, project) if each.path == real), None)


def _unchanged_skill(context: Context, project: str, edit: sno.CloudEdit) -> Skill:
    """The skill that the edit is for. Raises Refused if it is gone or has changed since the upload."""
    skill = installed_at(context, project, edit.target)
    content = skill_files.content(Path(skill.path)) if skill else None
    if skill is None or content is None:
        raise Refused("its target is not a skill in one of your agents' skill folders")
    if redact(sno.sendable(files.decoded(content))) != edit.skill_md:
        raise Refused(f"the skill {skill.name} has changed since it was uploaded")
    return skill


def _evidence(db: Database, edit: sno.CloudEdit) -> list[sno.ProjectQuote]:
    pages = {
        page_id: (page.fields, judgments.quotes(db, page_id))
        for page_id in edit.page_ids
        if (page := judgments.page(db, page_id))
    }
    return granted(sno.edit_evidence(edit, pages))
