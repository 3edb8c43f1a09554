"""Plans a change to an installed skill: undo our earlier edit, if any, then apply the one that is wanted."""

from pathlib import Path

from msgspec.structs import replace
from returns.pipeline import is_successful

from rem_reflect import reminders
from rem_reflect.host.files import Rewrite, digest
from rem_reflect.proposals import AppliedEdit, Proposal, SkillDetail, detail_of
from rem_reflect.reminders import Edit, Reminder
from rem_reflect.store import queue

from ..context import Context
from ..refusal import Refused
from ..verdict_options import Options
from . import redacted_text, skill_files, undo_edit
from .crash_recovery import interrupted_accept
from .skill_files import SkillPlan


def plan(context: Context, proposal: Proposal, wanted: Edit | None, options: Options) -> SkillPlan:
    """The writes after which the skill holds `wanted`, or none of our edit if that is None."""
    detail = detail_of(proposal, SkillDetail)
    if isinstance(wanted, Reminder) and detail.replaced and (options.undoing or detail.applied):
        wanted = replace(wanted, replaces=detail.replaced)
    if wanted == (detail.applied.edit if detail.applied else None):
        return SkillPlan(detail)
    copies = [
        Path(s.path) for s in skill_files.installed(context, proposal.project) if s.name == detail.skill
    ]
    ours = [Path(path) for path in detail.applied.backups] if detail.applied else []
    current = {path: data for path in (*ours, *copies) if (data := skill_files.content(path)) is not None}
    unedited = current | {
        path: undo_edit.content_without_edit(context, proposal, path, current[path])
        for path in ours
        if path in current
    }
    if wanted is None:
        notes = [
            f"{path} no longer holds our change." for path in ours if unedited.get(path) == current.get(path)
        ]
        draft, result = SkillPlan(replace(detail, applied=None), notes=notes), unedited
    else:
        draft, result = _with_edit(context, proposal, wanted, options, unedited)
    rewrites = [
        Rewrite(path, content, result[path]) for path, content in current.items() if result[path] != content
    ]
    writes = (
        *draft.detail.writes,
        *((digest(current[path]), digest(result[path])) for path, _, _ in rewrites),
    )
    detail = replace(draft.detail, writes=tuple(dict.fromkeys(writes)))
    return skill_files.if_writable(context, proposal, replace(draft, detail=detail, rewrites=rewrites))


def _with_edit(
    context: Context, proposal: Proposal, edit: Edit, options: Options, contents: dict[Path, bytes]
) -> tuple[SkillPlan, dict[Path, bytes]]:
    """A plan without its writes, and each file's content with the edit. `contents` has no edit of ours."""
    detail = detail_of(proposal, SkillDetail)
    ours = list(detail.applied.backups) if detail.applied else []
    named = ours or ([detail.staged.path] if detail.staged else [])
    first = next((path for path in map(Path, named or contents) if path in contents), None)
    if first is None and detail.staged:
        raise Refused(f"{detail.staged.path} is no longer installed. Run: rem-reflect reject {proposal.id}")
    if first is None:
        note = f"No skill named {detail.skill} is installed, so none was changed."
        return SkillPlan(replace(detail, applied=None), notes=[note]), contents
    edit, interrupted = interrupted_accept(context, proposal, edit, contents)
    originals = contents | interrupted
    already_has_line = isinstance(edit, Reminder) and edit.line in reminders.reminders_in(originals[first])
    if not (options.undoing or detail.applied or interrupted or already_has_line):
        _refuse_if_stale(context, proposal, detail, originals[first])
    if options.replace_line is not None and isinstance(edit, Reminder) and not interrupted:
        edit = replace(edit, replaces=_reminder_at(originals[first], options.replace_line))
    attempt = reminders.apply(originals[first], edit)
    if not is_successful(attempt):
        if attempt.failure().kind != "present":
            raise Refused(_refusal_message(proposal, first, originals[first], attempt.failure()))
        return SkillPlan(replace(detail, applied=None), notes=[f"{first} already says this."]), contents
    to_edit = [path for path in originals if originals[path] == originals[first] or str(path) in ours]
    edited = {path: _edited_content(proposal, path, originals[path], edit) for path in to_edit}
    names = {str(path): skill_files.backup_name(path, originals[path]) for path in to_edit}
    detail = replace(
        detail,
        applied=AppliedEdit(edit, names),
        replaced=edit.replaces if isinstance(edit, Reminder) else None,
        writes=(
            *detail.writes,
            *((digest(originals[path]), digest(edited[path])) for path in interrupted if path in edited),
        ),
        diff="".join(redacted_text.diff(originals[path], edited[path], path) for path in to_edit),
    )
    backups = {names[str(path)]: originals[path] for path in to_edit}
    notes = [f"Left {path}: it has the same name but other text." for path in originals if path not in edited]
    still_to_write = {path: content for path, content in edited.items() if path not in interrupted}
    return SkillPlan(detail, backups=backups, notes=notes), contents | still_to_write


def _edited_content(proposal: Proposal, path: Path, content: bytes, edit: Edit) -> bytes:
    result = reminders.apply(content, edit)
    if is_successful(result):
        return result.unwrap()
    raise Refused(_refusal_message(proposal, path, content, result.failure()))


def _refuse_if_stale(context: Context, proposal: Proposal, detail: SkillDetail, content: bytes) -> None:
    """Refuses if anyone but us has changed the file since the edit was proposed."""
    if detail.staged is None:
        return
    our_writes = [
        write for each in queue.everything(context.db) for write in detail_of(each, SkillDetail).writes
    ]
    known_versions = [detail.staged.sha256, *(after for _, after in detail.writes)]
    if reminders.is_changed_by_others(digest(content), known_versions, our_writes):
        since = redacted_text.diff(detail.staged.redacted.encode(), content, detail.staged.path)
        raise Refused(
            f"{detail.staged.path} has changed since this edit was proposed, so nothing was written. "
            f"Make the edit yourself, or run `rem-reflect reject {proposal.id}`. What changed:\n{since}"
        )


def _reminder_at(content: bytes, number: int) -> str:
    present = reminders.reminders_in(content)
    if not 1 <= number <= len(present):
        raise Refused(f"There is no reminder {number} to replace: the block has {len(present)}.")
    line = present[number - 1]
    if line != line.encode(errors="replace").decode():
        raise Refused(f"Reminder {number} is not UTF-8, so it could not be put back. Choose another.")
    return line


def _refusal_message(proposal: Proposal, path: Path, content: bytes, refusal: reminders.EditRefusal) -> str:
    message = f"{path}: {refusal.reason} Nothing was changed."
    if refusal.offer is None:
        return message
    present = reminders.reminders_in(redacted_text.redacted(content).encode())
    listed = "".join(f"\n{number:4}  {line}" for number, line in enumerate(present, 1))
    scope_flag = " --all-projects" if proposal.kind == "lesson" else ""
    command = f"rem-reflect accept {proposal.id}{scope_flag} --replace-line {refusal.offer}"
    return f"{message}{listed}\nTo replace one, give its number: {command}"
