"""Undoes a skill edit, using the backup that accepting made. `reminders.revert` does the work on the text."""

from collections.abc import Iterable
from pathlib import Path

from returns.pipeline import is_successful

from rem_reflect import reminders
from rem_reflect.host.files import Rewrite
from rem_reflect.proposals import Proposal, SkillDetail, detail_of
from rem_reflect.reminders import Reminder

from ..context import Context
from ..refusal import Refused
from . import skill_files


def content_without_edit(context: Context, proposal: Proposal, path: Path, content: bytes) -> bytes:
    """The file's content without our edit. Later changes stay. Refuses if they are in the way."""
    detail = detail_of(proposal, SkillDetail)
    applied = detail.applied
    assert applied
    backup = skill_files.backup_folder(context, proposal) / applied.backups[str(path)]
    original = skill_files.content(backup)
    if original is None and isinstance(applied.edit, Reminder):
        # A reminder can be removed without its backup: a file with only the replaced line serves instead.
        original = reminders.apply(b"", Reminder(applied.edit.replaces or "")).value_or(b"")
    if original is None:
        raise Refused(f"The backup {backup} is gone, so the patch cannot be taken out of {path}.")
    result = reminders.revert(content, applied.edit, original)
    if is_successful(result):
        return result.unwrap()
    raise Refused(
        f"{path}: {result.failure().reason} Nothing was changed. Put that part back as it is in {backup}, "
        f"then try again. Our change was:\n{detail.diff}"
    )


def new_skill_removals(created: Iterable[str], content: bytes) -> list[Rewrite]:
    """The deletions that remove a skill that we created. Refuses if a copy has been edited since."""
    paths = [path for path in map(Path, created) if path.exists()]
    if edited := [str(path) for path in paths if skill_files.content(path) != content]:
        raise Refused(
            f"{', '.join(edited)} has been edited since it was created, so nothing was removed. "
            "Delete or move it yourself, then try again."
        )
    return [Rewrite(path, content, None) for path in paths]
