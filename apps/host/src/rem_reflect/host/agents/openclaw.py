"""Where OpenClaw keeps its sessions: a database for each agent of each profile, or older files of lines."""

import os
import re
from pathlib import Path

from ..databases import ForeignDatabase
from ..files import decoded
from ..line_files import LineFile
from ..sources import Home, Search, Unreadable
from . import openclaw_store
from .installation import Installation

AGENT = "openclaw"
PROJECT_SKILL_FOLDERS = ("skills", ".agents/skills")

# A reset or a deletion renames the file. Checkpoints and trajectories repeat it.
_TRANSCRIPT = re.compile(r"(.+)\.jsonl(?:\.(?:reset|deleted)\.[\dTZ.:-]+)?")
_COPY_MARKS = (".checkpoint.", ".trajectory.")


def _base(home: Home) -> Path:
    return home.override("OPENCLAW_HOME") or home.path


def root(home: Home) -> Path:
    profile = os.environ.get("OPENCLAW_PROFILE", "") if home.is_own else ""
    name = ".openclaw" if profile.lower() in ("", "default") else f".openclaw-{profile}"
    return home.override("OPENCLAW_STATE_DIR") or _base(home) / name


def _profiles(home: Home) -> list[Path]:
    base = _base(home)
    usual = [base / ".openclaw", *sorted(base.glob(".openclaw-*/"))]
    return list(dict.fromkeys([root(home), *usual])) if root(home) in usual else [root(home), *usual[1:]]


def skill_roots(home: Home) -> list[Path]:
    """The skill folders in order of precedence, without the skills that come with OpenClaw."""
    roots = []
    for state in _profiles(home):
        chosen = home.override("OPENCLAW_CONFIG_PATH") if state == root(home) else None
        config = _config(chosen or state / "openclaw.json")
        named = [
            *_strings(config, "agents", "defaults", "workspace"),
            *_strings(config, "agents", "entries", "*", "workspace"),
            *_strings(config, "agents", "list", "*", "workspace"),
        ]
        workspaces = [*(_folder(name, home, state) for name in named), state / "workspace"]
        roots += [workspace / folder for workspace in workspaces for folder in PROJECT_SKILL_FOLDERS]
        roots += [home.path / ".agents" / "skills", state / "skills"]
        roots += sorted(state.glob("agents/*/agent/workshop-skills"))
        roots += [_folder(name, home, state) for name in _strings(config, "skills", "load", "extraDirs", "*")]
    return list(dict.fromkeys(roots))


def _config(path: Path) -> object:
    try:
        text = decoded(path.read_bytes())
        # Imported here, so that only those who have this file pay for it.
        import json5

        return json5.loads(text)
    except (OSError, ValueError, RecursionError):
        return None


def _strings(value: object, *steps: str) -> list[str]:
    """The strings at a path of keys, in which `*` stands for every item."""
    if not steps:
        return [value] if isinstance(value, str) and value else []
    if isinstance(value, dict):
        inner = list(value.values()) if steps[0] == "*" else [value.get(steps[0])]
    else:
        inner = value if isinstance(value, list) and steps[0] == "*" else []
    return [found for item in inner for found in _strings(item, *steps[1:])]


def _folder(name: str, home: Home, state: Path) -> Path:
    return _base(home) / name[2:] if name.startswith("~/") else state / name


def find(home: Home, search: Search) -> None:
    for state in _profiles(home):
        search.looked.append(str(state / "agents"))
        chosen = home.override("OPENCLAW_CONFIG_PATH") if state == root(home) else None
        search.owners.setdefault(AGENT, []).extend(_owners(_config(chosen or state / "openclaw.json")))
        unknown = []
        for folder in sorted(state.glob("agents/*/")):
            try:
                if not _find_in(folder, state, search):
                    unknown.append(folder.name)
            except (Unreadable, OSError) as error:
                search.problems.append(f"{folder / 'agent' / 'openclaw-agent.sqlite'}: {error}")
        if unknown:
            _find_by_export(home, state, unknown, search)


def _owners(config: object) -> list[str]:
    match config:
        case {"commands": {"ownerAllowFrom": list(entries)}}:
            return [str(entry) for entry in entries if isinstance(entry, str | int) and entry != "*"]
    return []


def _find_in(folder: Path, state: Path, search: Search) -> bool:
    """Adds the sessions of one OpenClaw agent. Returns False if its database has an unknown schema."""
    files = []
    if (folder / "sessions").is_dir():
        for file, status in search.files(folder / "sessions", ""):
            name = os.path.basename(file)
            if (found := _TRANSCRIPT.fullmatch(name)) and not any(part in name for part in _COPY_MARKS):
                files.append(
                    LineFile.found(AGENT, "openclaw", file, status, name=f"{folder.name}/{found[1]}")
                )
    search.sources.extend(files)
    path = folder / "agent" / "openclaw-agent.sqlite"
    if not path.is_file():
        return True
    database = ForeignDatabase(path)
    sessions = openclaw_store.sessions(database, folder.name, state)
    if sessions is None:
        # Older releases have a database too, but keep their sessions in the files.
        return bool(files) and openclaw_store.version(database) < openclaw_store.KNOWN_VERSION
    search.sources.extend(sessions)
    return True


def _find_by_export(home: Home, state: Path, agent_ids: list[str], search: Search) -> None:
    from . import openclaw_export

    try:
        if not home.is_own:
            raise Unreadable("its schema is unknown, and exporting would write to another home")
        search.sources.extend(openclaw_export.sessions(_base(home), state, agent_ids))
    except (Unreadable, OSError) as error:
        search.problems.append(f"{state / 'agents'} ({', '.join(agent_ids)}): {error}")


def source_at(transcript: str) -> None:
    return None


class _Installation(Installation):
    def profiles(self, home: Home) -> list[Path]:
        """Unlike reading, installing leaves out a profile that has no settings file."""
        configured = [path.parent for path in sorted(root(home).parent.glob(".openclaw*/openclaw.json"))]
        others = [folder for folder in configured if folder.name.partition("-")[0] == ".openclaw"]
        return list(dict.fromkeys([root(home), *others]))

    def shared_file(self, home: Home, profile: Path, name: str) -> Path:
        return self.config_file(home) if profile == root(home) else profile / name

    def config_file(self, home: Home) -> Path:
        return home.override("OPENCLAW_CONFIG_PATH") or root(home) / "openclaw.json"


INSTALLATION = _Installation()
