"""Finds a repository's `.semimem.toml` and reads what hooks need. An invalid file gives the defaults."""

import os

from . import folders

FILE_NAME = ".semimem.toml"


def find(cwd: str) -> str | None:
    if named := folders.from_environment("SEMIMEM_CONFIG"):
        return os.path.realpath(named)
    folder = os.path.realpath(cwd)
    while not os.path.isfile(path := os.path.join(folder, FILE_NAME)):
        parent = os.path.dirname(folder)
        if parent == folder:
            return None
        folder = parent
    return path


def mode(cwd: str, configured: str | None) -> str:
    return configured or str(_values(cwd).get("mode", "interactive"))


def default_target(cwd: str) -> str | None:
    """The name of the target that an offer goes to if it names none. None if there is no target.

    It is "" if the config lies neither in `cwd` nor above it, since it may then be another project's.
    """
    values = _values(cwd)
    targets = values.get("targets")
    if not (isinstance(targets, dict) and targets):
        return None
    folder = os.path.dirname(find(cwd) or "")
    if not os.path.join(os.path.realpath(cwd), "").startswith(os.path.join(folder, "")):
        return ""
    named = values.get("default_target")
    return named if isinstance(named, str) and named in targets else str(next(iter(targets)))


def stop_thresholds(cwd: str) -> tuple[int, int]:
    """How many tool calls, or else how many turns, must pass between two requests for offers."""
    table = _values(cwd).get("stop_hook")
    given = (
        {k: v for k, v in table.items() if isinstance(v, int) and v > 0} if isinstance(table, dict) else {}
    )
    return given.get("min_tool_calls", 15), given.get("min_stops", 4)


def _values(cwd: str) -> dict[str, object]:
    try:
        if (path := find(cwd)) is None:
            return {}
        import tomllib

        with open(path, encoding="utf-8-sig", errors="replace") as file:
            return tomllib.loads(file.read(1 << 20))
    except (OSError, ValueError, RecursionError):
        return {}
