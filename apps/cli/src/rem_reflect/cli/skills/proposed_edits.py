"""Staging skill edits. Each becomes a pending proposal; no skill's file is written before a verdict."""

from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace
from returns.pipeline import is_successful
from returns.result import Failure, Result, Success

from rem_reflect import lessons, reminders
from rem_reflect.host.skills import Skill
from rem_reflect.lessons import Evidence, Signature
from rem_reflect.proposals import IN_FORCE, Proposal, Refusal
from rem_reflect.redaction import redact
from rem_reflect.store import history, queue
from rem_reflect.store.database import transaction

from ..context import Context
from ..refusal import Refused, granted
from . import new_skill_plan, skill_files, skill_record
from .skill_record import Record, Staged


class Staging(Struct, frozen=True):
    id: str
    project: str
    source: str
    trigger: str
    summary: str
    evidence: tuple[Evidence, ...]
    detail: dict[str, object] = {}


def stage_reminder(
    context: Context, staging: Staging, skill: Skill, line: str, replace_line: str | None = None
) -> Result[Proposal, Refusal]:
    """A full block is no obstacle yet: the owner chooses a line to replace when accepting."""
    edit = reminders.Reminder(redact(line).strip(), replace_line or None)
    return _stage(context, staging, lambda: _change(context, staging, skill, edit))


def stage_patch(
    context: Context, staging: Staging, skill: Skill, ops: Sequence[reminders.Op]
) -> Result[Proposal, Refusal]:
    edit = reminders.Patch(tuple(replace(op, text=redact(op.text)) for op in ops))
    return _stage(context, staging, lambda: _change(context, staging, skill, edit))


def stage_new_skill(
    context: Context, staging: Staging, name: str, skill_md: str
) -> Result[Proposal, Refusal]:
    def creation() -> Record:
        content = granted(reminders.new_skill(name, redact(skill_md)))
        places = new_skill_plan.free_places(context, staging.project, name)
        return Record(name, skill_md=content.decode(), diff=skill_record.diff(None, content, places[0]))

    return _stage(context, staging, creation)


def _change(context: Context, staging: Staging, skill: Skill, edit: reminders.Edit) -> Record:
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
    elif isinstance(edit, reminders.Patch) and _already_says(content, edit):
        raise Refused("The skill already says what the patch adds.")
    staged = Staged(skill.path, skill_record.digest(content), skill_record.redacted(content))
    return Record(skill.name, edit, staged, diff=skill_record.diff(content, granted(edited), skill.path))


def _already_says(content: bytes, patch: reminders.Patch) -> bool:
    said = {" ".join(line.split()) for line in content.decode("utf-8", "replace").splitlines()}
    added = {" ".join(line.split()) for op in patch.ops for line in op.text.splitlines()} - {""}
    return bool(added) and added <= said and all(op.op != "replace" for op in patch.ops)


def _stage(context: Context, staging: Staging, prepare: Callable[[], Record]) -> Result[Proposal, Refusal]:
    try:
        proposal = _proposal(context, staging, prepare())
        with transaction(context.db):
            return Success(_save(context, proposal, staging.evidence))
    except Refused as refusal:
        return Failure(Refusal(str(refusal)))


def _proposal(context: Context, staging: Staging, record: Record) -> Proposal:
    summary = redact(staging.summary)
    match record.edit:
        case reminders.Reminder(line=line):
            advice, note, text = line, summary if summary != line else "", line
        case reminders.Patch(ops=ops):
            advice, note, text = summary, "", "\0".join(f"{op.op}\0{op.target}\0{op.text}" for op in ops)
        case None:
            advice, note, text = summary, "", record.skill_md or ""
    proposal = Proposal(
        id=staging.id,
        kind="skill-edit",
        source=staging.source,
        project=staging.project,
        trigger=redact(staging.trigger),
        advice=" ".join(advice.split()) or f"Change the skill {record.skill}.",
        signature=Signature(f"skill {record.skill} {skill_record.digest(''.join(text.split()).encode())}"),
        note=note,
        created_at=context.now,
        detail=staging.detail,
    )
    return skill_record.written(proposal, record)


def _save(context: Context, proposal: Proposal, evidence: Sequence[Evidence]) -> Proposal:
    """The same edit, proposed again while it waits, gains the evidence and is set against today's file."""
    db = context.db
    twin = next((p for p in queue.everything(db) if p.signature.key == proposal.signature.key), None)
    if twin and (twin.status == "rejected" or twin.status in IN_FORCE):
        raise Refused(
            f"The same edit was {'accepted' if twin.status in IN_FORCE else 'rejected'} as {twin.id}."
        )
    if twin:
        fresh = skill_record.read(proposal)
        proposal = skill_record.written(
            twin, replace(skill_record.read(twin), staged=fresh.staged, diff=fresh.diff)
        )
    elif proposal.id in queue.ids(db):
        raise Refused(f"Another proposal has the id {proposal.id}.")
    queue.save(db, proposal, evidence)
    if times := queue.occasions(db).get(proposal.id):
        queue.rate(db, proposal.id, lessons.score(proposal.confidence, times, history.newest(db)), len(times))
    return queue.get(db, proposal.id)
