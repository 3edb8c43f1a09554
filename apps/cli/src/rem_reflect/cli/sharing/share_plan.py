"""Plans a share or its undoing, and carries it out. The store remembers each share, to know its own entries."""

from collections.abc import Collection
from pathlib import Path
from typing import TypeVar

from msgspec import Struct
from returns.result import Failure, Result

from rem_reflect import reminders
from rem_reflect.host import files, team_file
from rem_reflect.host.files import Rewrite
from rem_reflect.reminders import EditRefusal, EntryChange
from rem_reflect.store import notes

from ..context import Context
from ..refusal import Refused
from ..verdicts import intents
from . import chosen_lessons, team_files

_T = TypeVar("_T")


class Share(Struct, frozen=True):
    """What one `share` did."""

    root: str
    changes: list[EntryChange]
    added_import: bool


class Plan(Struct, frozen=True):
    project: str
    changes: list[EntryChange]
    left_out: dict[str, str]
    """By id, why a lesson's entry is not written."""
    rewrites: list[Rewrite]
    shares: list[Share]
    """The project's shares once it is carried out, oldest first."""


def to_share(context: Context, root: Path, project: str, named: Collection[str]) -> Plan:
    """The plan that brings the section up to date with the accepted lessons."""
    old, shares = team_files.content(root, team_file.NAME), _shares(context, project)
    present = _sound(root, reminders.shared_entries(old or b""))
    earlier = [change for share in shares for change in share.changes]
    shared_before = {key for key, entry in {each.id: each.after for each in earlier}.items() if entry}
    rest = _sound(root, reminders.with_shared_entries(old or b"", dict.fromkeys(present or ())))
    wanted, left_out = chosen_lessons.entries(
        context, root, project, {*named, *shared_before}, files.decoded(rest)
    )
    for key in set(named) - set(wanted):
        reason = left_out.get(key, "it is no accepted lesson of this project, or a file tells it already")
        raise Refused(f"{key} cannot be shared: {reason}.")
    changes, kept = reminders.entry_changes(present, wanted, earlier, named)
    rewrites = _rewriting(root, old, changes)
    has_entries = any(((present or {}) | {each.id: each.after for each in changes}).values())
    imports = team_files.adding_import(root) if has_entries else []
    if rewrites and rewrites[0].after is None:
        rewrites += team_files.removing_import(root)
    if rewrites or imports:
        shares = [*shares, Share(str(root), changes, bool(imports))]
    return Plan(project, changes, left_out | kept, rewrites + imports, shares)


def to_undo(context: Context, root: Path, project: str) -> Plan:
    """The plan that takes back the latest share in this checkout."""
    shares = _shares(context, project)
    here = [at for at, share in enumerate(shares) if share.root == str(root)]
    if not here:
        raise Refused(f"Nothing was shared from {root}, so there is nothing to undo.")
    last, old = shares.pop(here[-1]), team_files.content(root, team_file.NAME)
    present = _sound(root, reminders.shared_entries(old or b""))
    changes, kept = reminders.reversed_changes(present, last.changes)
    rewrites = _rewriting(root, old, changes)
    has_entries = any(((present or {}) | {each.id: each.after for each in changes}).values())
    # Entries that stay need the import, unless it is all that this share wrote.
    if last.added_import and not (has_entries and last.changes):
        rewrites += team_files.removing_import(root)
    elif has_entries and old is None:
        rewrites += team_files.adding_import(root)
    return Plan(project, changes, kept, rewrites, shares)


def carry_out(context: Context, plan: Plan) -> None:
    """Writes every file and the record, or nothing."""
    with intents.verdict_transaction(context):
        intents.begin_without_verdict("shared lessons")
        for path, before, _ in plan.rewrites:
            if files.read_if_present(path) != before:
                raise Refused(f"{path} changed in the meantime, so nothing was written. Try again.")
            if files.is_read_only(path):
                raise Refused(f"{path} is read-only, so nothing was changed.")
        intents.rewrite(plan.rewrites)
        notes.put_json(context.db, f"shared {plan.project}", plan.shares)


def _shares(context: Context, project: str) -> list[Share]:
    return notes.get_json(context.db, f"shared {project}", list[Share])


def _rewriting(root: Path, old: bytes | None, changes: list[EntryChange]) -> list[Rewrite]:
    if not changes:
        return []
    path = root / team_file.NAME
    new = _sound(root, reminders.with_shared_entries(old or b"", {each.id: each.after for each in changes}))
    # A file that held only the section goes with it, unless a link needs it.
    return [Rewrite(path, old, new if new or path.is_symlink() else None)]


def _sound(root: Path, result: Result[_T, EditRefusal]) -> _T:
    if isinstance(result, Failure):
        reason = result.failure().reason
        raise Refused(f"{root / team_file.NAME} was not changed: {reason}. Mend that, and try again.")
    return result.unwrap()
