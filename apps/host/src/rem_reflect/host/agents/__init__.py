"""Where each agent keeps its files: one module for each, named by `home` in the table of agents."""

from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Protocol, cast

from rem_reflect import agents as table

from ..chat_sources import ChatSource
from ..sources import Home, Search, Source
from .installation import Installation

AGENTS = tuple(table.AGENTS)


class AgentFiles(Protocol):
    """What every agent's module offers."""

    PROJECT_SKILL_FOLDERS: tuple[str, ...]
    """Where it looks for skills, relative to a project's folder."""
    INSTALLATION: Installation

    def root(self, home: Home) -> Path:
        """The agent's own folder."""

    def skill_roots(self, home: Home) -> list[Path]:
        """The folders of the owner's skills. A new skill goes into the first."""

    def find(self, home: Home, search: Search) -> None:
        """Adds the agent's transcripts to `search`."""

    def source_at(self, transcript: str) -> Source | None:
        """The transcript at the path that a Stop hook was given. None leaves it to the next `collect`."""


def of(agent: str) -> AgentFiles:
    return cast(AgentFiles, import_module(f"{__name__}.{table.AGENTS[agent].home}"))


def find_sources(homes: Sequence[Home], owner_senders: Sequence[str] = ()) -> Search:
    search = Search(problems=[f"{home.path}: no such folder" for home in homes[1:] if not home.path.is_dir()])
    for agent in AGENTS:
        for home in homes:
            try:
                of(agent).find(home, search)
            except OSError as error:
                search.problems.append(f"{agent} in {home.path}: {error}")
    # A synced or half-archived session can be in two places. The longer copy contains the shorter.
    longest: dict[tuple[str, str], Source] = {}
    for source in sorted(search.sources, key=lambda source: source.size):
        if table.AGENTS[source.agent].joins_chats:
            source = ChatSource(source, frozenset([*owner_senders, *search.owners.get(source.agent, ())]))
        longest[source.agent, source.name] = source
    search.sources = list(longest.values())
    return search
