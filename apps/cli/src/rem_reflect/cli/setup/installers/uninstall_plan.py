"""Plans the removal of our files from every agent. The store is kept."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from rem_reflect import wiring
from rem_reflect.host.files import digest

from ...context import Context
from ...refusal import Refused
from . import contents, file_changes, launchers, ledger, places, plugin_state
from .change import Change, Plan


def plan(context: Context) -> Plan:
    installed = ledger.load(context.store)
    # The ledger also knows files that a variable such as CODEX_HOME no longer points to.
    recorded = [
        places.AgentFile(entry.agent, Path(path), file)
        for path, entry in installed.files.items()
        if entry.agent in wiring.AGENTS
        for file in wiring.AGENTS[entry.agent].files
        if file.name == entry.name
    ]
    targets: dict[Path, places.AgentFile] = {}
    for target in (*places.all_files([*wiring.AGENTS], context.home), *recorded):
        targets.setdefault(target.path.resolve(), target)
    result = Plan(notes=plugin_state.removal_notes(context))
    for target in targets.values():
        result.extend(plan_file(context, target, installed))
    for name in (launchers.HOOK, launchers.PROGRAM):
        if (path := launchers.path(context, name)).exists():
            summary = f"delete the launcher {file_changes.display_path(context, path)}"
            result.changes.append(Change(summary, "", partial(_delete_launcher, path)))
    return result


def original_content(
    target: places.AgentFile, content: bytes | None, installed: ledger.Ledger
) -> bytes | None:
    """The file's content as it would be without us, or None if there would be no file."""
    entry = installed.files.get(str(target.path.resolve()))
    if entry and entry.written == digest(content):
        return entry.original
    rest = contents.without_ours(target, content)
    if entry and entry.original is None and rest != content and isinstance(target.file, wiring.SharedFile):
        # We created the file, so it is deleted unless the owner has added to it.
        is_blank = contents.text(rest).split() == target.file.blank.split()
        return None if is_blank else rest
    return rest


def plan_file(context: Context, target: places.AgentFile, installed: ledger.Ledger) -> Plan:
    """The plan that takes our part out of one file."""
    old, entry = None, installed.files.get(str(target.path.resolve()))
    try:
        old = contents.read(target.path)
        new = original_content(target, old, installed)
    except Refused as error:
        if not entry and b"rem-reflect" not in (old or b""):
            return Plan()
        name = file_changes.display_path(context, target.path)
        return Plan(refusals=[f"{name} is left alone: {error}. Correct it and run this again."])
    change = file_changes.plan(context, target, old, new, None)
    note = wiring.AGENTS[target.agent].after_removal
    unchanged_since_our_write = entry is not None and entry.written == digest(old)
    if note and change.changes and new and not unchanged_since_our_write:
        change.notes.append(f"{target.agent}: {note}")
    return change


def _delete_launcher(path: Path) -> None:
    path.unlink(missing_ok=True)
    with suppress(OSError):
        path.parent.rmdir()
