"""Where Claude Code keeps its files."""

import json
import os
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from ..line_files import LineFile
from ..sources import Home, Search
from .installation import Installation

AGENT = "claude-code"
_DAYS_KEPT = 30
PROJECT_SKILL_FOLDERS = (".claude/skills",)


def root(home: Home) -> Path:
    return home.override("CLAUDE_CONFIG_DIR") or home.path / ".claude"


def skill_roots(home: Home) -> list[Path]:
    return [root(home) / "skills"]


def find(home: Home, search: Search) -> None:
    for path, status in search.files(root(home) / "projects", ".jsonl"):
        search.sources.append(LineFile.found(AGENT, "claude-code", path, status))
    history = root(home) / "history.jsonl"
    if history.is_file():
        typed = LineFile.found(AGENT, "claude-history", str(history), history.stat())
        search.sources.append(replace(typed, is_transcript=False))


def days_kept(home: Home) -> int | None:
    """The days after which it deletes transcripts.

    None if it has none, or keeps them longer than its default.
    """
    days = _DAYS_KEPT
    with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
        days = int(json.loads((root(home) / "settings.json").read_bytes())["cleanupPeriodDays"])
    return days if days <= _DAYS_KEPT and (root(home) / "projects").is_dir() else None


def source_at(transcript: str) -> LineFile | None:
    path = os.path.realpath(transcript)
    return LineFile.found(AGENT, "claude-code", path, os.stat(path)) if os.path.isfile(path) else None


class _Installation(Installation):
    def profiles(self, home: Home) -> list[Path]:
        return [root(home)]

    def config_file(self, home: Home) -> Path:
        return root(home) / "settings.json"


INSTALLATION = _Installation()
