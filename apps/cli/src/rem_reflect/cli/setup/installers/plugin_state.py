"""What the plugin does in an agent that has it. Reads a few files and starts nothing."""

import os
import shutil
import sys
from pathlib import Path

from rem_reflect import wiring
from rem_reflect.host.files import decoded

from ...context import Context
from . import launchers, places

_NO_PROGRAM = "The plugin cannot find rem-reflect-hook. Put it on PATH, or run `rem-reflect setup`."


def steps_left(context: Context, agent: str) -> list[str] | None:
    """What the owner must still do before the plugin runs. None if the agent has none that is enabled."""
    plugin = wiring.PLUGINS.get(agent)
    # Its hook is a POSIX script.
    if plugin is None or sys.platform == "win32":
        return None
    folder = places.folders(agent, context.home)[0]
    try:
        versions = list(folder.glob(plugin.installed_hooks_files))
        if not versions:
            return None
        texts = _texts(agent, folder)
        if not plugin.is_enabled(texts):
            return None
        newest = max(versions, key=lambda path: path.stat().st_mtime)
        steps = plugin.steps(texts, decoded(newest.read_bytes()))
    except (OSError, wiring.Unusable):
        return None
    return steps if _finds_program(context) else [*steps, _NO_PROGRAM]


def problems(context: Context) -> list[str]:
    """One message for each step that keeps an installed plugin from running."""
    return [f"{agent}: {step}" for agent in wiring.PLUGINS for step in steps_left(context, agent) or ()]


def removal_notes(context: Context) -> list[str]:
    """One note for each agent in which the plugin goes on without `setup`'s hooks."""
    return [
        f"{agent}: the plugin still delivers lessons. Remove it with the agent's own `plugin` command."
        for agent in wiring.PLUGINS
        if steps_left(context, agent) is not None
    ]


def _texts(agent: str, folder: Path) -> dict[str, str]:
    setup = wiring.AGENTS[agent]
    names = [*setup.reads, *(file.name for file in setup.files if isinstance(file, wiring.SharedFile))]
    return {name: decoded((folder / name).read_bytes()) for name in names if (folder / name).exists()}


def _finds_program(context: Context) -> bool:
    """Whether the program is in one of the places where the plugin's hook.sh looks."""
    others = (context.home.path / ".local" / "bin" / launchers.HOOK, launchers.path(context, launchers.HOOK))
    return bool(shutil.which(launchers.HOOK)) or any(os.access(path, os.X_OK) for path in others)
