"""The instruction files that agents read in a project."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from . import git
from .files import decoded

_NAMES = ("AGENTS.md", "AGENTS.override.md", "CLAUDE.md", "CLAUDE.local.md", ".claude/CLAUDE.md")
_MAX_BYTES = 1 << 20


def lines(project_folders: Iterable[str]) -> Iterator[tuple[str, int, str]]:
    """Yields (file, line number, text) for the first of the folders that has instruction files."""
    for folder in project_folders:
        root = Path(git.working_tree(folder) or folder)
        if root.is_absolute() and (files := _read(root)):
            for name, text in files.items():
                yield from ((name, number, line) for number, line in enumerate(text.split("\n"), 1))
            return


def _read(root: Path) -> dict[str, str]:
    found = {}
    for path in (*(root / name for name in _NAMES), *sorted(root.glob(".claude/rules/*.md"))):
        try:
            if path.is_file() and path.stat().st_size <= _MAX_BYTES:
                found[path.relative_to(root).as_posix()] = decoded(path.read_bytes())
        except (OSError, ValueError):
            continue
    return found
