"""Where omp keeps its files."""

import os
from pathlib import Path

from ..sources import Home, Search
from . import pi_files
from .installation import Installation

AGENT = "omp"
PROJECT_SKILL_FOLDERS = (".omp/skills", ".agents/skills", ".claude/skills")


def root(home: Home) -> Path:
    """The agent folder in use."""
    base, profile = pi_files.omp_base(home), os.environ.get("OMP_PROFILE") if home.is_own else None
    if profile and profile != "default":
        return base / "profiles" / profile / "agent"
    return home.override("PI_CODING_AGENT_DIR") or base / "agent"


def skill_roots(home: Home) -> list[Path]:
    base = pi_files.omp_base(home)
    folders = (root(home), base / "agent", *sorted(base.glob("profiles/*/agent")), home.path / ".agents")
    return [folder / "skills" for folder in dict.fromkeys(folders)]


def find(home: Home, search: Search) -> None:
    pi_files.find("omp", home, search)


def source_at(transcript: str) -> None:
    return None


class _Installation(Installation):
    def profiles(self, home: Home) -> list[Path]:
        base = pi_files.omp_base(home)
        return list(
            dict.fromkeys([root(home), *base.glob("agent/"), *sorted(base.glob("profiles/*/agent/"))])
        )

    def has_other_files(self, home: Home) -> bool:
        return pi_files.omp_base(home).is_dir()


INSTALLATION = _Installation()
