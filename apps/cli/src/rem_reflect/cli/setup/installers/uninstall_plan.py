"""The plan that takes us out of every agent. The store stays."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from rem_reflect import wiring

from ...context import Context
from ...refusal import Refused
from . import contents, file_changes, launchers, ledger, places
from .change import Change, Plan


def plan(context: Context) -> Plan:
    book = ledger.load(context.store)
    # The ledger also knows files that a variable such as CODEX_HOME no longer points to.
    recorded = [
        places.Target(entry.agent, Path(path), file)
        for path, entry in book.files.items()
        if entry.agent in wiring.AGENTS
        for file in wiring.AGENTS[entry.agent].files
        if file.name == entry.name
    ]
    targets: dict[Path, places.Target] = {}
    for target in (*places.every_target([*wiring.AGENTS], context.home), *recorded):
        targets.setdefault(target.path.resolve(), target)
    whole = Plan()
    for target in targets.values():
        whole.extend(_file(context, target, book))
    for name in (launchers.HOOK, launchers.PROGRAM):
        if (path := launchers.path(context, name)).exists():
            summary = f"delete the launcher {file_changes.shown(context, path)}"
            whole.changes.append(Change(summary, "", partial(_delete_launcher, path)))
    return whole


def original(target: places.Target, content: bytes | None, book: ledger.Ledger) -> bytes | None:
    """The file as it would be had we never touched it; None for no file."""
    entry = book.files.get(str(target.path.resolve()))
    if entry and entry.written == ledger.digest(content):
        return entry.original
    rest = contents.without_ours(target, content)
    if entry and entry.original is None and rest != content and isinstance(target.file, wiring.SharedFile):
        return None if contents.text(rest).split() == target.file.blank.split() else rest
    return rest


def _file(context: Context, target: places.Target, book: ledger.Ledger) -> Plan:
    old, entry = None, book.files.get(str(target.path.resolve()))
    try:
        old = contents.read(target.path)
        new = original(target, old, book)
    except Refused as error:
        if not entry and b"rem-reflect" not in (old or b""):
            return Plan()
        name = file_changes.shown(context, target.path)
        return Plan(refusals=[f"{name} is left alone: {error}. Correct it and run this again."])
    change = file_changes.plan(context, target, old, new, None)
    note = wiring.AGENTS[target.agent].after_removal
    if note and change.changes and new and not (entry and entry.written == ledger.digest(old)):
        change.notes.append(f"{target.agent}: {note}")
    return change


def _delete_launcher(path: Path) -> None:
    path.unlink(missing_ok=True)
    with suppress(OSError):
        path.parent.rmdir()
