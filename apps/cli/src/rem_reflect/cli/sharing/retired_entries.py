"""A retired lesson leaves the shared section of each AGENTS.md that this store wrote it to."""

from pathlib import Path

from rem_reflect import reminders
from rem_reflect.host import files, team_file
from rem_reflect.host.files import Rewrite
from rem_reflect.proposals import Proposal
from rem_reflect.store import notes, scope

from ..context import Context
from ..refusal import Refused
from ..verdicts import intents
from . import team_files
from .share_plan import Share


def follow(context: Context, lesson: Proposal, dry_run: bool) -> list[Rewrite]:
    """The changes that take a retired lesson's entries out, or put them back once that is undone.

    They are made unless `dry_run`. An entry that somebody has reworded stays.
    """
    name, is_retired = f"retired from {lesson.id}", lesson.status == "retired"
    left = notes.get_json(context.db, name, list[str])
    rewrites = []
    for root, entry in _written(context, lesson).items():
        if not Path(root).is_dir() or not (is_retired or root in left):
            continue
        path, old = Path(root, team_file.NAME), team_files.content(Path(root), team_file.NAME)
        present = reminders.shared_entries(old or b"").value_or(None) or {}
        expected, wanted = (entry, None) if is_retired else (None, entry)
        new = reminders.with_shared_entries(old or b"", {lesson.id: wanted}).value_or(None)
        if present.get(lesson.id) == expected and new is not None:
            if files.is_read_only(path):
                raise Refused(f"{path} is read-only, so nothing was changed.")
            rewrites.append(Rewrite(path, old, new))
    if not dry_run:
        intents.rewrite(rewrites)
        notes.put_json(context.db, name, [str(each.path.parent) for each in rewrites] if is_retired else [])
    return rewrites


def _written(context: Context, lesson: Proposal) -> dict[str, str]:
    """By checkout, the entry that `share` last wrote there for the lesson."""
    latest = {
        share.root: change.after
        for project in {lesson.project, *scope.projects(context.db)}
        for share in notes.get_json(context.db, f"shared {project}", list[Share])
        for change in share.changes
        if change.id == lesson.id
    }
    return {root: entry for root, entry in latest.items() if entry}
