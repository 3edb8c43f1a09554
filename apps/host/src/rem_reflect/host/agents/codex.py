"""Where Codex keeps its files."""

import os
from itertools import product
from pathlib import Path

from ..line_files import LineFile, stem
from ..sources import Home, Search
from .installation import Installation

AGENT = "codex"
PROJECT_SKILL_FOLDERS = (".agents/skills",)
# Orca starts Codex with a home of its own for each account, in its data folder for the system.
_ORCA_FOLDERS = (
    "Library/Application Support/orca",
    ".config/orca",
    ".local/share/orca",
    "AppData/Roaming/orca",
)
_ORCA_HOMES = ("codex-accounts/*/home", "codex-runtime-home/home")


def root(home: Home) -> Path:
    return home.override("CODEX_HOME") or home.path / ".codex"


def skill_roots(home: Home) -> list[Path]:
    return [root(home) / "skills", home.path / ".agents" / "skills"]


def _roots_with_sessions(home: Home) -> list[Path]:
    """The root in use, then the usual one and Orca's where they exist."""
    orca = [home.path / folder for folder in _ORCA_FOLDERS]
    orca += [data / "orca" for name in ("XDG_CONFIG_HOME", "APPDATA") if (data := home.override(name))]
    others = [home.path / ".codex"]
    for folder in filter(os.path.isdir, orca):
        others += sorted(path for pattern in _ORCA_HOMES for path in folder.glob(pattern))
    return list(dict.fromkeys([root(home), *filter(os.path.isdir, others)]))


def find(home: Home, search: Search) -> None:
    for each_root, folder in product(_roots_with_sessions(home), ("sessions", "archived_sessions")):
        for path, status in search.files(each_root / folder, ".jsonl", ".jsonl.zst"):
            # Archiving moves a file and compression renames it; the stem holds the session's id.
            search.sources.append(LineFile.found(AGENT, "codex", path, status, name=stem(path)))


def source_at(transcript: str) -> LineFile | None:
    path = os.path.realpath(transcript)
    return LineFile.found(AGENT, "codex", path, os.stat(path), stem(path)) if os.path.isfile(path) else None


class _Installation(Installation):
    def profiles(self, home: Home) -> list[Path]:
        return [root(home)]

    def config_file(self, home: Home) -> Path:
        return root(home) / "config.toml"


INSTALLATION = _Installation()
