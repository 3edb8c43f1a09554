"""Where Cursor keeps its files."""

import os
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ..line_files import stem
from ..sources import Home, Search
from .cursor_files import CursorFile
from .installation import Installation

AGENT = "cursor"
PROJECT_SKILL_FOLDERS = (".cursor/skills", ".agents/skills", ".claude/skills", ".codex/skills")


class _Record(Struct):
    project: str | None = None


def root(home: Home) -> Path:
    # CURSOR_CONFIG_DIR moves only the CLI's settings.
    return home.path / ".cursor"


def skill_roots(home: Home) -> list[Path]:
    return [home.path / folder for folder in PROJECT_SKILL_FOLDERS]


def find(home: Home, search: Search) -> None:
    projects, records = root(home) / "projects", _record_folders(home)
    search.looked.append(str(projects))
    # Only `agent-transcripts` is searched: the folders beside it hold tool output with the same suffixes.
    inner = Search(problems=search.problems)
    found: dict[str, CursorFile] = {}
    for slug in sorted(os.listdir(projects)) if projects.is_dir() else ():
        for path, status in inner.files(projects / slug / "agent-transcripts", ".jsonl", ".txt"):
            folder, is_text = Path(path).parent, path.endswith(".txt")
            parent = folder.parent.name if folder.name == "subagents" else None
            name = f"{slug}/{parent}/subagents/{stem(path)}" if parent else f"{slug}/{stem(path)}"
            if not (is_text and name in found):
                source = CursorFile.found(AGENT, "cursor-text" if is_text else "cursor", path, status, name)
                found[name] = replace(source, project=_project(records, parent or stem(path)))
    search.sources.extend(found.values())


def _record_folders(home: Home) -> list[Path]:
    """The folders in which our hooks, and Sno's, record each conversation's project."""
    store = home.override("REM_REFLECT_STORE") or home.path / ".sno" / "experience"
    profile = home.override("SNO_PROFILE_DIR") or home.path / ".sno"
    return [
        folder for folder in (store / "cursor", profile / "cursor" / "conversations") if os.path.isdir(folder)
    ]


def _project(folders: list[Path], conversation: str) -> str:
    for folder in folders:
        try:
            text = (folder / f"{conversation}.json").read_text("utf-8-sig")
            project = msgspec.json.decode(text, type=_Record).project
        except (OSError, ValueError, RecursionError, msgspec.DecodeError):
            continue
        if project:
            return project
    return ""


def source_at(transcript: str) -> None:
    return None


class _Installation(Installation):
    def profiles(self, home: Home) -> list[Path]:
        return [root(home)]

    def config_file(self, home: Home) -> Path:
        return (home.override("CURSOR_CONFIG_DIR") or root(home)) / "cli-config.json"

    def prepare_call(self, home: Home, store: Path) -> dict[str, str]:
        # Imported here, since hooks load this module and need no shutil.
        from . import cursor_home

        return cursor_home.prepare(home, store)

    def forget_login(self, store: Path) -> None:
        from . import cursor_home

        cursor_home.delete(store)


INSTALLATION = _Installation()
