"""Finds the sessions of pi and omp. They obey the same variables, so a folder can hold both kinds."""

import os
import re
from functools import lru_cache
from pathlib import Path
from typing import Literal, TypeAlias

import msgspec
from msgspec import Struct

from ..line_files import LineFile
from ..sources import Home, Search

PiOrOmp: TypeAlias = Literal["pi", "omp"]

_LINES_TO_CHECK = 8
_LONGEST_LINE = 1 << 16
_SESSION = re.compile(r"\d{4}-\d\d-\d\dT[\d-]{1,16}Z_[\w-]{8,64}(?:\.jsonl$|[/\\])")


class _Message(Struct):
    attribution: str | None = None


class _Entry(Struct, rename="camel"):
    type: str
    version: int = 1
    title: str | None = None
    model: str | None = None
    model_id: str | None = None
    message: _Message | None = None


class _Settings(Struct, rename="camel"):
    session_dir: str = ""


def omp_base(home: Home) -> Path:
    """omp's top folder. PI_CONFIG_DIR is relative to the home folder."""
    named = os.environ.get("PI_CONFIG_DIR") if home.is_own else None
    return home.path / (named or ".omp").removeprefix("~/")


def find(agent: PiOrOmp, home: Home, search: Search) -> None:
    seen: set[str] = set()
    for folder, default_agent in _folders(home).items():
        lister = search if default_agent == agent else Search()
        for path, status in lister.files(folder, ".jsonl"):
            if (
                path not in seen
                and (_written_by(path, status.st_size, status.st_mtime_ns) or default_agent) == agent
            ):
                # `<time>_<id>` and what lies below it name a session wherever it is moved.
                name = path[start.start() :] if (start := _SESSION.search(path)) else path
                search.sources.append(LineFile.found(agent, agent, path, status, name))
            seen.add(path)


def _folders(home: Home) -> dict[Path, PiOrOmp]:
    """Each folder of sessions, with the agent to assume for a file whose content does not say."""
    bases = [home.path / ".omp", omp_base(home)]
    data = (home.override("XDG_DATA_HOME") or home.path / ".local" / "share") / "omp"
    bases += [data] if os.path.isdir(data) else []
    folders: dict[Path, PiOrOmp] = {home.path / ".omp" / "agent" / "sessions": "omp"}
    for base in bases:
        for place in (base, *sorted(base.glob("profiles/*"))):
            for folder in (place / "agent" / "sessions", place / "sessions"):
                if os.path.isdir(folder):
                    folders[folder] = "omp"
    for root in filter(None, (home.path / ".pi" / "agent", home.override("PI_CODING_AGENT_DIR"))):
        for folder in filter(None, (root / "sessions", _configured(home, root))):
            folders.setdefault(folder, "pi")
    if flat := home.override("PI_CODING_AGENT_SESSION_DIR"):
        folders.setdefault(flat, "pi")
    return folders


def _configured(home: Home, root: Path) -> Path | None:
    """The folder in pi's `sessionDir` setting. None for a relative one, which is inside each project."""
    try:
        named = msgspec.json.decode(
            (root / "settings.json").read_text("utf-8-sig"), type=_Settings
        ).session_dir
    except (OSError, ValueError, RecursionError, msgspec.DecodeError):
        return None
    if named.startswith("~/"):
        return home.path / named[2:]
    return Path(named) if home.is_own and os.path.isabs(named) else None


@lru_cache(maxsize=1 << 15)
def _written_by(path: str, size: int, modified_ns: int) -> PiOrOmp | None:
    """Which program wrote a file, by its first entries. The size and time only key the cache."""
    version = 1
    try:
        with open(path, encoding="utf-8-sig", errors="replace") as file:
            for _ in range(_LINES_TO_CHECK):
                try:
                    entry = msgspec.json.decode(file.readline(_LONGEST_LINE), type=_Entry)
                except (ValueError, RecursionError, msgspec.DecodeError):
                    continue
                version = max(version, entry.version)
                titled = entry.type == "title" or (entry.type == "session" and entry.title is not None)
                if titled or (entry.message and entry.message.attribution):
                    return "omp"
                # Before format 3 the two wrote a change of model alike.
                if entry.type == "model_change" and version >= 3 and (entry.model_id or entry.model):
                    return "pi" if entry.model_id else "omp"
    except OSError:
        pass  # Reading the source reports it.
    return None
