"""Where GitHub Copilot CLI keeps its files."""

import os
from pathlib import Path

from ..line_files import LineFile, stem
from ..sources import Home, Search
from .installation import Installation

AGENT = "copilot"
PROJECT_SKILL_FOLDERS = (".github/skills", ".agents/skills", ".claude/skills")
_TRANSCRIPT = "events.jsonl"


def root(home: Home) -> Path:
    return home.override("COPILOT_HOME") or home.path / ".copilot"


def skill_roots(home: Home) -> list[Path]:
    return [root(home) / "skills", home.path / ".agents" / "skills"]


def find(home: Home, search: Search) -> None:
    """Adds `<id>/events.jsonl`, and the older `<id>.jsonl`. A session's folder also holds the agent's own files."""
    folder = root(home) / "session-state"
    real = Path(os.path.realpath(folder))
    for path, status in search.files(folder, ".jsonl"):
        file = Path(path)
        is_deeper = real in file.parents[2:]
        if file.parent == real or (file.name == _TRANSCRIPT and not is_deeper):
            search.sources.append(_source(path, status))


def source_at(transcript: str) -> LineFile | None:
    path = os.path.realpath(transcript)
    return _source(path, os.stat(path)) if os.path.isfile(path) else None


def _source(path: str, status: os.stat_result) -> LineFile:
    session = Path(path).parent.name if Path(path).name == _TRANSCRIPT else stem(path)
    return LineFile.found(AGENT, "copilot", path, status, session)


class _Installation(Installation):
    def profiles(self, home: Home) -> list[Path]:
        return [root(home)]

    def config_file(self, home: Home) -> Path:
        return root(home) / "config.json"

    def prepare_call(self, home: Home, store: Path) -> dict[str, str]:
        """The owner's model and providers, which a call in a folder of its own would not find."""
        import json5

        found = {}
        if (providers := root(home) / "providers.json").exists():
            found["COPILOT_PROVIDERS_CONFIG"] = str(providers)
        if (file := root(home) / "settings.json").exists():
            settings = json5.loads(file.read_text("utf-8-sig").strip() or "{}")
            if isinstance(settings, dict) and isinstance(settings.get("model"), str):
                found["COPILOT_MODEL"] = settings["model"]
        return {name: value for name, value in found.items() if not os.environ.get(name)}


INSTALLATION = _Installation()
