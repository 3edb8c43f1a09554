"""Folders whose sessions are left out."""

from collections.abc import Collection

from rem_reflect.agents import AGENTS

from ._locating import folders_above
from ._spellings import folder_key, remote_key

EXCLUDED = "excluded by your settings"
ONE_SHOT = "our own one-shot call"
ONE_SHOT_FOLDER = "rem-reflect-oneshot-"
"""What the name of a one-shot's working folder begins with."""

_TEMPORARY = ("/tmp", "/private/tmp", "/var/tmp", "/var/folders", "/private/var/folders")


def is_excluded(cwd: str | None, project: str | None, exclude: Collection[str]) -> bool:
    if not exclude:
        return False
    if project and remote_key(project) in map(remote_key, exclude):
        return True
    return not set(map(folder_key, exclude)).isdisjoint(map(folder_key, folders_above(cwd or "")))


def reason_to_skip(agent: str, cwd: str, home: str, *, in_repository: bool) -> str | None:
    """Why a session that started in `cwd` is not work on any project, or None if it is."""
    if ONE_SHOT_FOLDER in cwd:
        return ONE_SHOT
    row = AGENTS.get(agent)
    if row is None or in_repository:
        return None
    above = list(folders_above(cwd.replace("\\", "/")))
    for ending, reason in row.skipped_folders:
        if any(folder.endswith(ending) for folder in above):
            return reason
    if not row.runs_throwaway_sessions:
        return None
    temporary = any(folder in _TEMPORARY or folder.endswith("/AppData/Local/Temp") for folder in above)
    at_home = home.replace("\\", "/") in above and "/AppData/Local/Temp" not in above[0]
    return "run in a temporary folder" if temporary and not at_home else None
