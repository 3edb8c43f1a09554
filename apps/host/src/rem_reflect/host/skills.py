"""The skills that are installed, for the owner and in projects."""

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from rem_reflect import reminders

from . import agents
from .files import decoded
from .sources import Home

_FILE = "SKILL.md"
_MAX_DEPTH = 6
_HEAD_BYTES = 1 << 14


class Skill(Struct, frozen=True):
    name: str
    folder: str
    """Where it was first found, which may be a link."""
    path: str
    """The real path of its SKILL.md."""
    agents: tuple[str, ...]
    mtime: float


def installed(homes: Sequence[Home], project_folders: Iterable[str | Path]) -> list[Skill]:
    """Every skill of every agent.

    One that several agents reach, by a link or a shared folder, is listed once.
    """
    projects = sorted({Path(folder) for folder in project_folders})
    found: dict[str, Skill] = {}
    for agent in agents.AGENTS:
        for folder in skill_folders(_roots(agent, homes, projects)):
            if skill := _read(folder):
                known = found.get(skill.path, skill)
                found[skill.path] = replace(known, agents=tuple(dict.fromkeys((*known.agents, agent))))
    return sorted(found.values(), key=lambda skill: (skill.name, skill.path))


def places_for(name: str, home: Home) -> list[Path]:
    """Where a new skill's SKILL.md goes: in the first root of each agent that the owner has."""
    first_roots = (next(_roots(agent, [home], []), None) for agent in agents.AGENTS)
    roots = (root.resolve() for root in first_roots if root and root.parent.is_dir())
    return [root / name / _FILE for root in dict.fromkeys(roots)]


def is_sealed(*folders: str | Path) -> bool:
    """Whether a publisher's checksum lies beside SKILL.md. An edit would invalidate it."""
    return any(os.path.lexists(os.path.join(folder, f"{_FILE}.sha256")) for folder in folders)


def _roots(agent: str, homes: Sequence[Home], projects: Sequence[Path]) -> Iterator[Path]:
    module = agents.of(agent)
    for home in homes:
        try:
            yield from module.skill_roots(home)
        except OSError:
            continue
    yield from (project / inner for project in projects for inner in module.PROJECT_SKILL_FOLDERS)


def skill_folders(roots: Iterable[Path]) -> Iterator[str]:
    """Yields each folder that has a SKILL.md.

    Hidden folders are skipped: they hold an agent's bundled, archived or cached skills.
    """
    waiting, visited = [(str(root), 0) for root in roots], set()
    for folder, depth in waiting:
        try:
            if (real := os.path.realpath(folder)) in visited:
                continue
            visited.add(real)
            names = sorted(os.listdir(folder))
        except (OSError, ValueError):
            continue
        if _FILE in names:
            yield folder
        if depth < _MAX_DEPTH and not (depth and _FILE in names):
            inner = (name for name in names if not name.startswith(".") and name != "node_modules")
            waiting.extend((os.path.join(folder, name), depth + 1) for name in inner)


def _read(folder: str) -> Skill | None:
    path = os.path.realpath(os.path.join(folder, _FILE))
    if not os.path.isfile(path):
        return None
    try:
        with open(path, "rb") as file:
            head, mtime = file.read(_HEAD_BYTES), os.fstat(file.fileno()).st_mtime
    except OSError:
        return None
    declared = reminders.values(decoded(head), "name")
    name = declared[0] if declared else ""
    return Skill(name or os.path.basename(folder), folder, path, (), mtime)
