"""Plans the installation of our files into agents."""

import shutil
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from rem_reflect import wiring
from rem_reflect.host.files import digest, write_atomically
from rem_reflect.store import database

from ...context import Context
from ...refusal import Refused
from . import contents, file_changes, launchers, ledger, places, uninstall_plan
from .change import Change, Plan

_SLOTS_SKILL = "skills/rem-reflect-slots/SKILL.md"


def plan(context: Context, agents: Sequence[str], *, hooks_only: bool = False, permit: bool = True) -> Plan:
    result = _plan_store(context)
    hook, installed = launchers.hook(context, permit=permit), ledger.load(context.store)
    seen = set[Path]()
    for agent in agents:
        for folder in places.folders(agent, context.home):
            targets = places.files_in(agent, folder, context.home)
            for target in targets:
                # Profiles and agents may share a file through links.
                if (target.is_hook or not hooks_only) and target.path.resolve() not in seen:
                    seen.add(target.path.resolve())
                    result.extend(_plan_file(context, target, hook, installed))
            result.notes += _notes(context, agent, folder, targets, hook)
    if permit and not shutil.which(launchers.PROGRAM):
        result.notes.append(
            "Agents are told to run `rem-reflect lesson`, but rem-reflect is not on PATH. "
            f"Add {launchers.real_program(launchers.PROGRAM).parent} to it."
        )
    return result


def steps_left(context: Context, agent: str, hook: wiring.Hook) -> list[str]:
    """What the owner must still do by hand before the agent runs `hook`, in any of its profiles."""
    steps = []
    for folder in places.folders(agent, context.home):
        texts = _texts(agent, folder, places.files_in(agent, folder, context.home))
        steps += wiring.steps_left(wiring.AGENTS[agent], texts, hook)
    return list(dict.fromkeys(steps))


def _plan_store(context: Context) -> Plan:
    """The plan that creates the store and writes the launchers, where that is needed."""
    changes = []
    if not (context.store / database.FILE_NAME).exists():
        summary = f"create the store in {file_changes.display_path(context, context.store)}"
        changes.append(Change(summary, "", lambda: database.connect(str(context.store)).close()))
    for name in (launchers.HOOK, launchers.PROGRAM):
        if not launchers.is_current(context, name):
            path, script = launchers.path(context, name), launchers.content(context, name)
            summary = f"write the launcher {file_changes.display_path(context, path)}"
            changes.append(
                Change(summary, script.decode(errors="replace"), partial(_write_launcher, path, script))
            )
    return Plan(changes)


def _write_launcher(path: Path, script: bytes) -> None:
    write_atomically(path, script)
    path.chmod(0o700)


def _plan_file(
    context: Context, target: places.AgentFile, hook: wiring.Hook, installed: ledger.Ledger
) -> Plan:
    if target.file.name == _SLOTS_SKILL and not context.settings.slots:
        return uninstall_plan.plan_file(context, target, installed)
    name = file_changes.display_path(context, target.path)
    try:
        old = contents.read(target.path)
        if contents.is_foreign(target, old):
            message = f"{name} was not written by setup and is left alone. Move it away to get ours."
            return Plan(refusals=[message]) if target.is_hook else Plan(notes=[message])
        new = contents.with_ours(target, old, hook)
        original = uninstall_plan.original_content(target, old, installed)
    except Refused as error:
        advice = f"Correct it, or merge `rem-reflect install-hooks --print --agent {target.agent}` by hand."
        return Plan(refusals=[f"{name} is left alone: {error}. {advice}"])
    entry = ledger.Entry(target.agent, target.file.name, digest(new), original)
    return file_changes.plan(context, target, old, new, entry)


def _texts(agent: str, folder: Path, targets: list[places.AgentFile]) -> dict[str, str]:
    """By name, the readable files in this folder that tell which steps are left."""
    shared = {target.file.name: target.path for target in targets if target.is_shared}
    read_only = {name: folder / name for name in wiring.AGENTS[agent].reads}
    texts = {}
    for name, path in (shared | read_only).items():
        with suppress(Refused):
            texts[name] = contents.text(contents.read(path))
    return texts


def _notes(
    context: Context, agent: str, folder: Path, targets: list[places.AgentFile], hook: wiring.Hook
) -> list[str]:
    """The steps that the owner still has to take by hand in this folder."""
    shared = {target.file.name: target.path for target in targets if target.is_shared}
    texts = _texts(agent, folder, targets)
    setup = wiring.AGENTS[agent]
    steps = wiring.steps_left(setup, texts, hook) + setup.optional_steps(texts)
    steps += [
        f"{path.name} still runs `sno rem-reflect recall`. Remove those hooks, or both programs add lessons."
        for name, path in shared.items()
        if wiring.calls_original(texts.get(name, ""))
    ]
    return [f"{agent} ({file_changes.display_path(context, folder)}): {step}" for step in steps]
