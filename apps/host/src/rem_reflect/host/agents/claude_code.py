"""Where Claude Code keeps its files."""

from pathlib import Path

from msgspec.structs import replace

from ..line_files import LineFile
from ..sources import Home, Search

AGENT = "claude-code"


def root(home: Home) -> Path:
    return home.override("CLAUDE_CONFIG_DIR") or home.path / ".claude"


def find(home: Home, search: Search) -> None:
    for path, status in search.files(root(home) / "projects", ".jsonl"):
        search.sources.append(LineFile.found(AGENT, "claude-code", path, status))
    history = root(home) / "history.jsonl"
    if history.is_file():
        typed = LineFile.found(AGENT, "claude-history", str(history), history.stat())
        search.sources.append(replace(typed, is_transcript=False))
