"""Where OpenCode keeps its files. It follows the XDG layout on every system."""

import os
from pathlib import Path

from ..databases import ForeignDatabase
from ..sources import Home, Search, Unreadable
from . import opencode_settings, opencode_store
from .installation import Installation

AGENT = "opencode"
PROJECT_SKILL_FOLDERS = (".opencode/skills", ".agents/skills", ".claude/skills")


def root(home: Home) -> Path:
    return home.override("OPENCODE_CONFIG_DIR") or _xdg(home, "XDG_CONFIG_HOME", ".config")


def _xdg(home: Home, variable: str, default: str) -> Path:
    return (home.override(variable) or home.path / default) / "opencode"


def skill_roots(home: Home) -> list[Path]:
    return [root(home) / "skills", home.path / ".agents" / "skills", home.path / ".claude" / "skills"]


def find(home: Home, search: Search) -> None:
    data = _xdg(home, "XDG_DATA_HOME", ".local/share")
    # Joining keeps an absolute path as it is. A build from another channel has a database of its own.
    chosen = data / ((home.is_own and os.environ.get("OPENCODE_DB")) or "opencode.db")
    for path in dict.fromkeys([chosen, *sorted(data.glob("opencode*.db"))]):
        search.looked.append(str(path))
        try:
            if path.is_file():
                search.sources.extend(opencode_store.sessions(ForeignDatabase(path)))
        except (Unreadable, OSError) as error:
            search.problems.append(f"{path}: {error}")


def source_at(transcript: str) -> None:
    return None


class _Installation(Installation):
    def profiles(self, home: Home) -> list[Path]:
        return [root(home)]

    def merged_config(self, home: Home) -> str:
        usual, names = _xdg(home, "XDG_CONFIG_HOME", ".config"), ("opencode.json", "opencode.jsonc")
        files = [usual / "config.json", *(usual / name for name in names)]
        if chosen := home.override("OPENCODE_CONFIG"):
            files.append(chosen)
        files += [home.path / ".opencode" / name for name in names]
        if folder := home.override("OPENCODE_CONFIG_DIR"):
            files += [folder / name for name in names]
        recent = _xdg(home, "XDG_STATE_HOME", ".local/state") / "model.json"
        return opencode_settings.merged(files, os.environ.get("OPENCODE_CONFIG_CONTENT", ""), recent)


INSTALLATION = _Installation()
