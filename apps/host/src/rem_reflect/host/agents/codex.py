"""Where Codex keeps its files."""

from pathlib import Path

from ..line_files import LineFile, stem
from ..sources import Home, Search

AGENT = "codex"


def root(home: Home) -> Path:
    return home.override("CODEX_HOME") or home.path / ".codex"


def find(home: Home, search: Search) -> None:
    for folder in ("sessions", "archived_sessions"):
        for path, status in search.files(root(home) / folder, ".jsonl", ".jsonl.zst"):
            # Archiving moves a file and compression renames it; the stem holds the session's id.
            search.sources.append(LineFile.found(AGENT, "codex", path, status, name=stem(path)))
