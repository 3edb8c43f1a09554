"""Where each agent keeps its files.

A module offers `find(home, search)`, `skill_roots(home)` and `PROJECT_SKILL_FOLDERS`. For an agent with a
Stop hook it adds `source_at(transcript_path)`, and `memory_files(transcript_path)` if the agent keeps any.
"""

from collections.abc import Sequence
from importlib import import_module
from types import ModuleType

from ..sources import Home, Search, Source

_MODULES = {
    "claude-code": "claude_code",
    "codex": "codex",
    "cursor": "cursor",
    "hermes": "hermes",
    "openclaw": "openclaw",
    "pi": "pi",
    "omp": "omp",
}
AGENTS = tuple(_MODULES)


def of(agent: str) -> ModuleType:
    return import_module(f"{__name__}.{_MODULES[agent]}")


def find_sources(homes: Sequence[Home]) -> Search:
    search = Search(problems=[f"{home.path}: no such folder" for home in homes[1:] if not home.path.is_dir()])
    for agent in AGENTS:
        for home in homes:
            try:
                of(agent).find(home, search)
            except OSError as error:
                search.problems.append(f"{agent} in {home.path}: {error}")
    # A synced or half-archived session can lie in two places; the longer copy holds the shorter.
    longest: dict[tuple[str, str], Source] = {}
    for source in sorted(search.sources, key=lambda source: source.size):
        longest[source.agent, source.name] = source
    search.sources = list(longest.values())
    return search
