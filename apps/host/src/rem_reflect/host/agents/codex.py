"""Where Codex keeps its files."""

import os
from pathlib import Path

from ..line_files import LineFile, stem
from ..sources import Home, Search
from .installation import Installation

AGENT = "codex"
PROJECT_SKILL_FOLDERS = (".agents/skills",)


def root(home: Home) -> Path:
    return home.override("CODEX_HOME") or home.path / ".codex"


def skill_roots(home: Home) -> list[Path]:
    return [root(home) / "skills", home.path / ".agents" / "skills"]


def find(home: Home, search: Search) -> None:
    for folder in ("sessions", "archived_sessions"):
        for path, status in search.files(root(home) / folder, ".jsonl", ".jsonl.zst"):
            # Archiving moves a file and compression renames it; the stem holds the session's id.
            search.sources.append(LineFile.found(AGENT, "codex", path, status, name=stem(path)))


def source_at(transcript: str) -> LineFile | None:
    path = os.path.realpath(transcript)
    return LineFile.found(AGENT, "codex", path, os.stat(path), stem(path)) if os.path.isfile(path) else None


def memory_files(transcript: str) -> None:
    return None


class _Installation(Installation):
    def profiles(self, home: Home) -> list[Path]:
        return [root(home)]

    def config_file(self, home: Home) -> Path:
        return root(home) / "config.toml"


INSTALLATION = _Installation()
