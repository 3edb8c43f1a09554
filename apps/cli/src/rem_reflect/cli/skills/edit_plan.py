"""Planning a change to an installed skill: take out what we put in before, then put in what is wanted."""

from pathlib import Path

from msgspec.structs import replace
from returns.pipeline import is_successful

from rem_reflect import reminders
from rem_reflect.host.files import Rewrite
from rem_reflect.proposals import Proposal
from rem_reflect.reminders import Edit, Reminder
from rem_reflect.store import queue

from ..context import Context
from ..refusal import Refused
from ..verdict_options import Options
from . import skill_files, skill_record
from .skill_files import Plan
from .skill_record import Applied, Record, digest


def plan(context: Context, proposal: Proposal, wanted: Edit | None, options: Options) -> Plan:
    record = skill_record.read(proposal)
    if isinstance(wanted, Reminder) and record.replaced and (options.undoing or record.applied):
        wanted = replace(wanted, replaces=record.replaced)
    if wanted == (record.applied.edit if record.applied else None):
        return Plan(record)
    copies = [
        Path(s.path) for s in skill_files.installed(context, proposal.project) if s.name == record.skill
    ]
    ours = [Path(path) for path in record.applied.backups] if record.applied else []
    found = {path: held for path in (*ours, *copies) if (held := skill_files.content(path)) is not None}
    bare = found | {path: _reverted(context, proposal, path, found[path]) for path in ours if path in found}
    if wanted is None:
        notes = [f"{path} no longer holds our change." for path in ours if bare.get(path) == found.get(path)]
        draft, result = Plan(replace(record, applied=None), notes=notes), bare
    else:
        draft, result = _with_edit(context, proposal, wanted, options, bare)
    rewrites = [Rewrite(path, held, result[path]) for path, held in found.items() if result[path] != held]
    writes = (*draft.record.writes, *((digest(found[path]), digest(result[path])) for path, _, _ in rewrites))
    record = replace(draft.record, writes=tuple(dict.fromkeys(writes)))
    return skill_files.checked(context, proposal, replace(draft, record=record, rewrites=rewrites))


def _reverted(context: Context, proposal: Proposal, path: Path, content: bytes) -> bytes:
    applied = skill_record.read(proposal).applied
    assert applied
    backup = skill_files.backup_folder(context, proposal) / applied.backups[str(path)]
    original = skill_files.content(backup)
    if original is None and isinstance(applied.edit, Reminder):
        # A reminder can be found without its backup, given any file that it could have been added to.
        original = reminders.apply(b"", Reminder(applied.edit.replaces or "")).value_or(b"")
    if original is None:
        raise Refused(f"The backup {backup} is gone, so the patch cannot be taken out of {path}.")
    result = reminders.revert(content, applied.edit, original)
    if is_successful(result):
        return result.unwrap()
    raise Refused(
        f"{path}: {result.failure().reason} Nothing was changed. Put that part back as it is in {backup}, "
        f"then try again. Our change was:\n{proposal.detail.get('diff', '')}"
    )


def _with_edit(
    context: Context, proposal: Proposal, edit: Edit, options: Options, contents: dict[Path, bytes]
) -> tuple[Plan, dict[Path, bytes]]:
    record = skill_record.read(proposal)
    ours = list(record.applied.backups) if record.applied else []
    named = ours or ([record.staged.path] if record.staged else [])
    first = next((path for path in map(Path, named or contents) if path in contents), None)
    if first is None and record.staged:
        raise Refused(f"{record.staged.path} is no longer installed. Run: rem-reflect reject {proposal.id}")
    if first is None:
        note = f"No skill named {record.skill} is installed, so none was changed."
        return Plan(replace(record, applied=None), notes=[note]), contents
    edit, interrupted = _interrupted(context, proposal, edit, contents)
    bases = contents | interrupted
    is_there = isinstance(edit, Reminder) and edit.line in reminders.reminders_in(bases[first])
    if not (options.undoing or record.applied or interrupted or is_there):
        _refuse_if_stale(context, proposal, record, bases[first])
    if options.replace_line is not None and isinstance(edit, Reminder) and not interrupted:
        edit = replace(edit, replaces=_numbered(bases[first], options.replace_line))
    attempt = reminders.apply(bases[first], edit)
    if not is_successful(attempt):
        if attempt.failure().kind != "present":
            raise Refused(_explained(proposal, first, bases[first], attempt.failure()))
        return Plan(replace(record, applied=None), notes=[f"{first} already says this."]), contents
    together = [path for path in bases if bases[path] == bases[first] or str(path) in ours]
    edited = {path: _applied(proposal, path, bases[path], edit) for path in together}
    names = {str(path): _backup_name(path, bases[path]) for path in together}
    record = replace(
        record,
        applied=Applied(edit, names),
        replaced=edit.replaces if isinstance(edit, Reminder) else None,
        writes=(
            *record.writes,
            *((digest(bases[path]), digest(edited[path])) for path in interrupted if path in edited),
        ),
        diff="".join(skill_record.diff(bases[path], edited[path], path) for path in together),
    )
    backups = {names[str(path)]: bases[path] for path in together}
    notes = [f"Left {path}: it has the same name but other text." for path in bases if path not in edited]
    return Plan(record, [], backups, notes), contents | {p: edited[p] for p in edited if p not in interrupted}


def _applied(proposal: Proposal, path: Path, content: bytes, edit: Edit) -> bytes:
    result = reminders.apply(content, edit)
    if is_successful(result):
        return result.unwrap()
    raise Refused(_explained(proposal, path, content, result.failure()))


def _backup_name(path: Path, content: bytes) -> str:
    return f"{digest(bytes(path))[:12]}-{digest(content)[:12]}.md"


def _interrupted(
    context: Context, proposal: Proposal, edit: Edit, contents: dict[Path, bytes]
) -> tuple[Edit, dict[Path, bytes]]:
    """The files that an accept changed before it crashed, as they were, and the edit that it made."""
    folder, originals = skill_files.backup_folder(context, proposal), {}
    for path, content in contents.items():
        backups = folder.glob(_backup_name(path, b"").partition("-")[0] + "-*.md")
        for backup in sorted(backups, key=lambda each: each.stat().st_mtime_ns)[-1:]:
            original, made = backup.read_bytes(), edit
            if isinstance(edit, Reminder):
                now = reminders.reminders_in(content)
                gone = [line for line in reminders.reminders_in(original) if line not in now]
                made = replace(edit, replaces=gone[0]) if len(gone) == 1 else edit
            if reminders.revert(content, made, original).value_or(content) != content:
                originals[path], edit = original, made
    return edit, originals


def _refuse_if_stale(context: Context, proposal: Proposal, record: Record, content: bytes) -> None:
    """A file is fresh if only our own writes lie between it and the version that was proposed on."""
    if record.staged is None:
        return
    about_it = (each for each in queue.everything(context.db) if {"skill", "writes"} <= each.detail.keys())
    writes = [set(pair) for each in about_it for pair in skill_record.read(each).writes]
    fresh = {record.staged.sha256, *(after for _, after in record.writes)}
    while more := {each for pair in writes if pair & fresh for each in pair} - fresh:
        fresh |= more
    if digest(content) not in fresh:
        since = skill_record.diff(record.staged.redacted.encode(), content, record.staged.path)
        raise Refused(
            f"{record.staged.path} has changed since this edit was proposed, so nothing was written. "
            f"Make the edit yourself, or run `rem-reflect reject {proposal.id}`. What changed:\n{since}"
        )


def _numbered(content: bytes, number: int) -> str:
    present = reminders.reminders_in(content)
    if not 1 <= number <= len(present):
        raise Refused(f"There is no reminder {number} to replace: the block has {len(present)}.")
    line = present[number - 1]
    if line != line.encode(errors="replace").decode():
        raise Refused(f"Reminder {number} is not UTF-8, so it could not be put back. Choose another.")
    return line


def _explained(proposal: Proposal, path: Path, content: bytes, refusal: reminders.Refusal) -> str:
    message = f"{path}: {refusal.reason} Nothing was changed."
    if refusal.offer is None:
        return message
    present = reminders.reminders_in(skill_record.redacted(content).encode())
    listed = "".join(f"\n{number:4}  {line}" for number, line in enumerate(present, 1))
    widely = " --all-projects" if proposal.kind == "lesson" else ""
    command = f"rem-reflect accept {proposal.id}{widely} --replace-line {refusal.offer}"
    return f"{message}{listed}\nTo replace one, give its number: {command}"
