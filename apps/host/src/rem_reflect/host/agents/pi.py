"""Where pi keeps its files."""

from pathlib import Path

from ..sources import Home, Search
from . import pi_files
from .installation import Installation

AGENT = "pi"
PROJECT_SKILL_FOLDERS = (".pi/skills", ".agents/skills")


def root(home: Home) -> Path:
    return home.override("PI_CODING_AGENT_DIR") or home.path / ".pi" / "agent"


def skill_roots(home: Home) -> list[Path]:
    return [root(home) / "skills", home.path / ".agents" / "skills"]


def find(home: Home, search: Search) -> None:
    pi_files.find("pi", home, search)


def source_at(transcript: str) -> None:
    return None


class _Installation(Installation):
    def profiles(self, home: Home) -> list[Path]:
        return [root(home)]

    def config_file(self, home: Home) -> Path:
        return root(home) / "settings.json"


INSTALLATION = _Installation()
