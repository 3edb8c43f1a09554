"""Recognises a skill edit that was written to its files just before a crash lost the verdict."""

from pathlib import Path

from msgspec.structs import replace

from rem_reflect import reminders
from rem_reflect.proposals import Proposal
from rem_reflect.reminders import Edit, Reminder

from ..context import Context
from . import skill_files


def interrupted_accept(
    context: Context, proposal: Proposal, edit: Edit, contents: dict[Path, bytes]
) -> tuple[Edit, dict[Path, bytes]]:
    """The edit as that accept made it, and the earlier content of each file that it changed, if any."""
    folder, originals = skill_files.backup_folder(context, proposal), {}
    for path, content in contents.items():
        backups = sorted(
            folder.glob(f"{skill_files.backup_prefix(path)}*.md"), key=lambda each: each.stat().st_mtime_ns
        )
        if not backups:
            continue
        original, made = backups[-1].read_bytes(), edit
        if isinstance(edit, Reminder):
            present = reminders.reminders_in(content)
            gone = [line for line in reminders.reminders_in(original) if line not in present]
            made = replace(edit, replaces=gone[0]) if len(gone) == 1 else edit
        if reminders.revert(content, made, original).value_or(content) != content:
            originals[path], edit = original, made
    return edit, originals
