"""Which agents are on this machine, and where each one's files go."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from rem_reflect import wiring
from rem_reflect.host import agents
from rem_reflect.host.agents import pi_files
from rem_reflect.host.sources import Home

_PROGRAMS = {"claude-code": ("claude",), "cursor": ("cursor-agent", "cursor")}
_TEMPLATES = Path(__file__).with_name("templates")


class Target(Struct, frozen=True):
    agent: str
    path: Path
    file: wiring.SharedFile | wiring.OwnFile

    @property
    def is_shared(self) -> bool:
        return isinstance(self.file, wiring.SharedFile)

    @property
    def is_hook(self) -> bool:
        return isinstance(self.file, wiring.SharedFile) or self.file.is_hook


def found(home: Home) -> list[str]:
    names = [name for name in wiring.AGENTS if _root(name, home).is_dir() or _is_on_path(name)]
    if {"pi", "omp"} <= {*names} and _root("pi", home) == _root("omp", home):
        # One variable moves both, and the folder can hold only one extension of our name.
        has_omp = _is_on_path("omp") or pi_files.omp_base(home).is_dir()
        names.remove("pi" if has_omp and not _is_on_path("pi") else "omp")
    return names


def folders(agent: str, home: Home) -> list[Path]:
    """The folder in use, then the agent's other profiles."""
    root, others = _root(agent, home), list[Path]()
    if agent == "hermes":
        top = root.parent.parent if root.parent.name == "profiles" else root
        others = [top, *sorted(top.glob("profiles/*/"))]
    elif agent == "openclaw":
        others = [path.parent for path in sorted(root.parent.glob(".openclaw*/openclaw.json"))]
        others = [path for path in others if path.name.partition("-")[0] == ".openclaw"]
    elif agent == "omp":
        base = pi_files.omp_base(home)
        others = [*base.glob("agent/"), *sorted(base.glob("profiles/*/agent/"))]
    return list(dict.fromkeys([root, *others]))


def targets(agent: str, folder: Path, home: Home) -> list[Target]:
    in_use = agent == "openclaw" and folder == _root(agent, home)
    config = home.override("OPENCLAW_CONFIG_PATH") if in_use else None
    return [
        Target(agent, config if config and isinstance(file, wiring.SharedFile) else folder / file.name, file)
        for file in wiring.AGENTS[agent].files
    ]


def every_target(names: Sequence[str], home: Home) -> list[Target]:
    return [each for name in names for folder in folders(name, home) for each in targets(name, folder, home)]


def own_text(file: wiring.OwnFile, agent: str, hook: wiring.Hook) -> str:
    template = (_TEMPLATES / file.template).read_text("utf-8")
    return wiring.filled(template.replace("__ASK__", (_TEMPLATES / "ask.js").read_text("utf-8")), agent, hook)


def _root(agent: str, home: Home) -> Path:
    return Path(agents.of(agent).root(home))


def _is_on_path(agent: str) -> bool:
    return any(map(shutil.which, _PROGRAMS.get(agent, (agent,))))
