"""The plan that puts us into agents."""

import shutil
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from rem_reflect import wiring
from rem_reflect.host.files import write_atomically
from rem_reflect.store import database

from ...context import Context
from ...refusal import Refused
from . import contents, file_changes, launchers, ledger, places, uninstall_plan
from .change import Change, Plan


def plan(context: Context, agents: Sequence[str], *, hooks_only: bool = False) -> Plan:
    whole, hook, book = _store(context), launchers.hook(context), ledger.load(context.store)
    seen = set[Path]()
    for agent in agents:
        for folder in places.folders(agent, context.home):
            targets = places.targets(agent, folder, context.home)
            for target in targets:
                # Profiles and agents may share a file through links.
                if (target.is_hook or not hooks_only) and target.path.resolve() not in seen:
                    seen.add(target.path.resolve())
                    whole.extend(_file(context, target, hook, book))
            whole.notes += _notes(context, agent, folder, targets, hook)
    if not shutil.which(launchers.PROGRAM):
        whole.notes.append(
            "Agents are told to run `rem-reflect lesson`, but rem-reflect is not on PATH. "
            f"Add {launchers.target(launchers.PROGRAM).parent} to it."
        )
    return whole


def _store(context: Context) -> Plan:
    changes = []
    if not (context.store / database.FILE_NAME).exists():
        summary = f"create the store in {file_changes.shown(context, context.store)}"
        changes.append(Change(summary, "", lambda: database.connect(str(context.store)).close()))
    for name in (launchers.HOOK, launchers.PROGRAM):
        if not launchers.is_current(context, name):
            path, script = launchers.path(context, name), launchers.content(context, name)
            summary = f"write the launcher {file_changes.shown(context, path)}"
            changes.append(Change(summary, script.decode(errors="replace"), partial(_launcher, path, script)))
    return Plan(changes)


def _launcher(path: Path, script: bytes) -> None:
    write_atomically(path, script)
    path.chmod(0o700)


def _file(context: Context, target: places.Target, hook: wiring.Hook, book: ledger.Ledger) -> Plan:
    name = file_changes.shown(context, target.path)
    try:
        old = contents.read(target.path)
        if contents.is_foreign(target, old):
            message = f"{name} was not written by setup and is left alone. Move it away to get ours."
            return Plan(refusals=[message]) if target.is_hook else Plan(notes=[message])
        new, original = contents.with_ours(target, old, hook), uninstall_plan.original(target, old, book)
    except Refused as error:
        advice = f"Correct it, or merge `rem-reflect install-hooks --print --agent {target.agent}` by hand."
        return Plan(refusals=[f"{name} is left alone: {error}. {advice}"])
    entry = ledger.Entry(target.agent, target.file.name, ledger.digest(new), original)
    return file_changes.plan(context, target, old, new, entry)


def _notes(
    context: Context, agent: str, folder: Path, targets: list[places.Target], hook: wiring.Hook
) -> list[str]:
    shared = {target.file.name: target.path for target in targets if target.is_shared}
    texts = {}
    for name, path in (shared | {name: folder / name for name in wiring.AGENTS[agent].reads}).items():
        with suppress(Refused):
            texts[name] = contents.text(contents.read(path))
    steps = wiring.steps_left(wiring.AGENTS[agent], texts, hook) + [
        f"{path.name} still runs `sno rem-reflect recall`. Remove those hooks, or both programs add lessons."
        for name, path in shared.items()
        if wiring.calls_original(texts.get(name, ""))
    ]
    return [f"{agent} ({file_changes.shown(context, folder)}): {step}" for step in steps]
