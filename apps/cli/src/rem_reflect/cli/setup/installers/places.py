"""Which agents are on this machine, and where each one's files go."""

import shutil
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from rem_reflect import wiring
from rem_reflect.agents import AGENTS
from rem_reflect.host.agents import installation
from rem_reflect.host.sources import Home


class AgentFile(Struct, frozen=True):
    """A file that setup creates or edits for an agent."""

    agent: str
    path: Path
    file: wiring.SharedFile | wiring.OwnFile

    @property
    def is_shared(self) -> bool:
        return isinstance(self.file, wiring.SharedFile)

    @property
    def is_hook(self) -> bool:
        return isinstance(self.file, wiring.SharedFile) or self.file.is_hook


def installed_agents(home: Home) -> list[str]:
    """The agents that have a folder in this home or a program on the PATH."""
    found = [agent for agent in wiring.AGENTS if _main_folder(agent, home).is_dir() or _is_on_path(agent)]
    # One variable can give two agents the same folder. If they take the same files, only one can have them.
    sharing = defaultdict[tuple[str | None, Path], list[str]](list)
    for agent in found:
        sharing[AGENTS[agent].wiring, _main_folder(agent, home)].append(agent)
    chosen = {_likeliest_owner(agents, home) for agents in sharing.values()}
    return [agent for agent in found if agent in chosen]


def folders(agent: str, home: Home) -> list[Path]:
    """The agent's folder in use, then those of its other profiles."""
    return installation.of(agent).profiles(home)


def files_in(agent: str, folder: Path, home: Home) -> list[AgentFile]:
    """The files to install in one of the agent's folders."""
    files = []
    for file in wiring.AGENTS[agent].files:
        if isinstance(file, wiring.SharedFile):
            path = installation.of(agent).shared_file(home, folder, file.name)
        else:
            path = folder / file.name
        files.append(AgentFile(agent, path, file))
    return files


def all_files(agents: Sequence[str], home: Home) -> list[AgentFile]:
    """The files to install in every profile of these agents."""
    return [
        file for agent in agents for folder in folders(agent, home) for file in files_in(agent, folder, home)
    ]


def _main_folder(agent: str, home: Home) -> Path:
    return folders(agent, home)[0]


def _likeliest_owner(agents: list[str], home: Home) -> str:
    """Of agents that share a folder: the first on the PATH, else the first with files elsewhere."""
    on_path = [agent for agent in agents if _is_on_path(agent)]
    with_other_files = [agent for agent in agents if installation.of(agent).has_other_files(home)]
    return (on_path or with_other_files or agents)[0]


def _is_on_path(agent: str) -> bool:
    return any(shutil.which(program) for program in AGENTS[agent].programs)
