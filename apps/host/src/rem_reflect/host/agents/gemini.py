"""Where Gemini CLI keeps its files."""

import os
from pathlib import Path

from ..sources import Home, Search
from .gemini_files import GeminiFile, project_of, session_file
from .installation import Installation

PROJECT_SKILL_FOLDERS = (".gemini/skills", ".agents/skills")
_LOGIN_FILES = (
    *(".gemini/oauth_creds.json", ".gemini/google_accounts.json", ".gemini/gemini-credentials.json"),
    # These may hold its key, its address or its cloud project.
    *(".gemini/.env", ".env"),
)


def _base(home: Home) -> Path:
    return home.override("GEMINI_CLI_HOME") or home.path


def root(home: Home) -> Path:
    return _base(home) / ".gemini"


def skill_roots(home: Home) -> list[Path]:
    return [root(home) / "skills", _base(home) / ".agents" / "skills"]


def find(home: Home, search: Search) -> None:
    search.looked.append(str(root(home) / "tmp"))
    # Inside macOS's sandbox it may write only to the second.
    for place in (root(home), _base(home) / ".cache" / ".gemini"):
        for chats in sorted(place.glob("tmp/*/chats")):
            project, real = project_of(chats.parent), os.path.realpath(chats)
            lister = Search(problems=search.problems)
            for path, status in lister.files(chats, ".jsonl", ".json"):
                search.sources.append(session_file(path, status, real, project))


def source_at(transcript: str) -> GeminiFile | None:
    path = Path(os.path.realpath(transcript))
    if path.parent.name != "chats" or not os.path.isfile(path):
        return None
    return session_file(str(path), path.stat(), str(path.parent), project_of(path.parent.parent))


class _Installation(Installation):
    def profiles(self, home: Home) -> list[Path]:
        return [root(home)]

    def config_file(self, home: Home) -> Path:
        return root(home) / "settings.json"

    def login_files(self, home: Home) -> dict[str, Path]:
        return {name: _base(home) / name for name in _LOGIN_FILES}


INSTALLATION = _Installation()
