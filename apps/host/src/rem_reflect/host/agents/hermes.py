"""Where Hermes keeps its sessions: one database in its home, and one in each profile."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

from ..databases import ColumnsOrNull, DatabaseSession, ForeignDatabase, Row, queries
from ..files import decoded
from ..sources import Home, Search, Unreadable
from .installation import Installation

AGENT = "hermes"
PROJECT_SKILL_FOLDERS = ()

# A guess, for progress bars and for choosing the longer of two copies; measuring would read every row.
_ESTIMATED_ROW_BYTES = 1000
_PEER_COLUMNS = ("user_id", "chat_type", "session_key", "chat_id", "thread_id")
_STAMP_COLUMNS = (
    "messages",
    "last_id",
    "last_at",
    "inactive",
    "input_tokens",
    "cache_read_tokens",
    "output_tokens",
)


def root(home: Home) -> Path:
    if chosen := home.override("HERMES_HOME"):
        return chosen
    if sys.platform == "win32" and not (home.path / ".hermes").is_dir():
        return (home.override("LOCALAPPDATA") or home.path / "AppData" / "Local") / "hermes"
    return home.path / ".hermes"


def _profiles(home: Home) -> list[Path]:
    """Every profile's folder, the current one first. Inside a profile, HERMES_HOME points at that profile."""
    chosen = root(home)
    top = chosen.parent.parent if chosen.parent.name == "profiles" else chosen
    return list(dict.fromkeys([chosen, top, *sorted(top.glob("profiles/*/"))]))


def skill_roots(home: Home) -> list[Path]:
    roots = [path for each in _profiles(home) for path in (each / "skills", *_external_skills(each, home))]
    return list(dict.fromkeys(roots))


def _external_skills(profile: Path, home: Home) -> Iterator[Path]:
    """The folders in `skills.external_dirs` of config.yaml, which is a list or one string."""
    match _config(profile / "config.yaml"):
        case {"skills": {"external_dirs": list(names)}}:
            pass
        case {"skills": {"external_dirs": str(name)}}:
            names = [name]
        case _:
            return
    for name in names:
        if isinstance(name, str) and (name := name.strip()):
            name = os.path.expandvars(name) if home.is_own else name
            yield home.path / name[2:] if name.startswith("~/") else profile / name


def _config(path: Path) -> object:
    """The parsed file, or None if it is missing or invalid."""
    if not os.path.isfile(path):
        return None
    # Imported here, so that only those who have this file pay for it.
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError

    parser = YAML(typ="safe")
    parser.allow_duplicate_keys = True
    try:
        return parser.load(decoded(path.read_bytes()))
    except (OSError, ValueError, RecursionError, YAMLError):
        return None


def find(home: Home, search: Search) -> None:
    for profile in _profiles(home):
        path = profile / "state.db"
        search.looked.append(str(path))
        try:
            if path.is_file():
                search.sources.extend(_sessions(ForeignDatabase(path)))
        except (Unreadable, OSError) as error:
            search.problems.append(f"{path}: {error}")


def _sessions(database: ForeignDatabase) -> Iterator[DatabaseSession]:
    present = ColumnsOrNull(database.columns("sessions") | database.columns("messages"))
    sql = {name: text.format_map(present) for name, text in queries(AGENT).items()}
    sessions = {row["id"]: row for row in database.rows(sql["sessions"])}
    for name, row in sessions.items():
        lineage = _lineage(row, sessions)
        cwd = next((each["cwd"] for each in lineage if each["cwd"]), None)
        ancestor = next((each for each in lineage if _is_delegated(each)), lineage[-1])
        # A session that continues a chat after compaction may not name the chat itself.
        with_peer = next((each for each in lineage if each["user_id"] or each["chat_type"]), row)
        peer = {column: with_peer[column] for column in _PEER_COLUMNS}
        yield DatabaseSession(
            agent="hermes",
            name=str(name),
            stamp=" ".join(str(row[column]) for column in _STAMP_COLUMNS),
            size=(row["messages"] or 0) * _ESTIMATED_ROW_BYTES,
            started=row["started_at"] if isinstance(row["started_at"], int | float) else 0.0,
            database=database,
            sql=sql,
            id=name,
            columns=row | peer | {"cwd": cwd, "ancestor": ancestor["id"]},
            revision=f"{row['inactive']} {bool(cwd)}",
        )


def _lineage(row: Row, sessions: dict[str, Row]) -> list[Row]:
    """A session, its parent, and so on."""
    lineage = {row["id"]: row}
    while (parent := row["parent_session_id"]) in sessions and parent not in lineage:
        row = lineage[parent] = sessions[parent]
    return list(lineage.values())


def _is_delegated(row: Row) -> bool:
    """Whether the session is a subagent's. A subagent starts a new history; a branch copies its parent's."""
    return '"_delegate_from"' in str(row["model_config"])


def source_at(transcript: str) -> None:
    return None


class _Installation(Installation):
    def profiles(self, home: Home) -> list[Path]:
        return _profiles(home)


INSTALLATION = _Installation()
