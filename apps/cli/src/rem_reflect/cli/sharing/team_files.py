"""Reads the files that sharing changes, and plans the import through which Claude Code reads AGENTS.md."""

import os
from pathlib import Path

from rem_reflect import recall, reminders
from rem_reflect.agents import AGENTS
from rem_reflect.host import files, team_file
from rem_reflect.host.files import Rewrite

from ..refusal import Refused
from ..skills import skill_files

_IMPORT = f"@{team_file.NAME}"
_IMPORTING = [agent for agent in AGENTS.values() if agent.team_file_importers]


def content(root: Path, name: str) -> bytes | None:
    """The bytes of a file at the top of the checkout, or None. Refuses one that is not safe to change."""
    path = root / name
    real, top = Path(os.path.realpath(path)), root.resolve()
    # A cloned repository can bring links of its own.
    if not real.is_relative_to(top) or real.suffix.lower() != ".md":
        raise Refused(f"{path} links to {real}, which is no Markdown file of this checkout.")
    if real.exists() and not (real.is_file() and real.stat().st_size <= team_file.MAX_BYTES):
        raise Refused(f"{path} is not a file of at most 1 MiB. Nothing was changed.")
    return skill_files.content(path)


def adding_import(root: Path) -> list[Rewrite]:
    """The changes after which the agents that need an import read AGENTS.md. Empty if they do already."""
    rewrites = []
    for agent in _IMPORTING:
        if team_file.is_read_by(agent, str(root)):
            continue
        name = agent.team_file_importers[0]
        old = content(root, name)
        if team_file.NAME in recall.imported_paths(files.decoded(old or b"")):
            continue
        new = reminders.with_line(old or b"", _IMPORT)
        if team_file.NAME not in recall.imported_paths(files.decoded(new)):
            raise Refused(f"{root / name} ends inside a code block or a comment. Close it, and try again.")
        rewrites.append(Rewrite(root / name, old, new))
    return rewrites


def removing_import(root: Path) -> list[Rewrite]:
    """The changes that take the import out. A file that holds nothing else goes with it."""
    rewrites = []
    for agent in _IMPORTING:
        path = root / agent.team_file_importers[0]
        if path.is_file() and not path.is_symlink() and (old := content(root, path.name)):
            rewrites.append(Rewrite(path, old, reminders.without_line(old, _IMPORT) or None))
    return [each for each in rewrites if each.before != each.after]


def import_beside(rewrite: Rewrite) -> list[Rewrite]:
    """What must go with a change to some file: the import, if it writes or deletes a checkout's AGENTS.md."""
    root = rewrite.path.parent
    if rewrite.path.name != team_file.NAME or not (root / ".git").exists():
        return []
    return removing_import(root) if rewrite.after is None else adding_import(root)


def hidden_by(rewrite: Rewrite) -> list[str]:
    """A warning for each file of rules that some agents stop reading because this change creates AGENTS.md."""
    if rewrite.path.name != team_file.NAME or rewrite.before is not None or rewrite.after is None:
        return []
    readers: dict[str, list[str]] = {}
    for agent in AGENTS.values():
        if agent.team_file_fallback and (rewrite.path.parent / agent.team_file_fallback).is_file():
            readers.setdefault(agent.team_file_fallback, []).append(agent.name)
    return [
        f"{name} is not read by {' or '.join(agents)} once there is an {team_file.NAME}. "
        f"If you use one of them, move its rules into {team_file.NAME}."
        for name, agents in readers.items()
    ]
