"""Where each agent keeps its files. A module offers `find(home, search)`."""

from collections.abc import Sequence
from importlib import import_module

from ..sources import Home, Search, Source

_MODULES = {"claude-code": "claude_code", "codex": "codex"}


def find_sources(homes: Sequence[Home]) -> Search:
    search = Search()
    for agent, module in _MODULES.items():
        for home in homes:
            try:
                import_module(f"{__name__}.{module}").find(home, search)
            except OSError as error:
                search.problems.append(f"{agent} in {home.path}: {error}")
    # A synced or half-archived session can lie in two places; the longer copy holds the shorter.
    longest: dict[tuple[str, str], Source] = {}
    for source in sorted(search.sources, key=lambda source: source.size):
        longest[source.agent, source.name] = source
    search.sources = list(longest.values())
    return search
