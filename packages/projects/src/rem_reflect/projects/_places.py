"""Paths from any machine as comparable tuples, and what their names alone tell."""

import re

Place = tuple[str, ...]

_WINDOWS = re.compile(r"[A-Za-z]:(?:[\\/]|$)|\\\\")
_TEMP = r"(?:var/)?tmp|var/folders/[^/]+/[^/]+/T|.:/(?:windows/)?te?mp|.:/users/[^/]+/appdata/local/temp"
_HOME = r"root|(?:(?:var/|usr/)?home|(?:mnt/./|./)?Users|.:/users)(?:/[^/]+)?"
_NO_PROJECT = re.compile(rf"|.:|mnt/.|{_HOME}|{_TEMP}")
_IN_TEMP = re.compile(rf"(?:{_TEMP})/")
_SHELVES = frozenset(
    "code src source sources dev git github repos projects work workspace workspaces "  # noqa: SIM905
    "desktop documents downloads developer".split()
)


def place_of(path: str, base: Place = ()) -> Place:
    """Resolve `path` against `base`. Windows ignores case; macOS shows /tmp and /var under /private too."""
    is_windows = _WINDOWS.match(path) is not None
    parts = [] if is_windows or path.startswith("/") else list(base)
    if is_windows or (parts and parts[0].endswith(":")):
        path = path.removeprefix("\\\\?\\").replace("\\", "/").lower()
    for part in path.split("/"):
        if part == "..":
            del parts[-1:]
        elif part not in ("", "."):
            parts.append(part)
    return tuple(parts[1:] if parts[:2] in (["private", "tmp"], ["private", "var"]) else parts)


def is_no_project(place: Place) -> bool:
    """A root, a home folder or a temp root."""
    return _NO_PROJECT.fullmatch("/".join(place)) is not None


def is_temporary(place: Place) -> bool:
    return _IN_TEMP.match("/".join(place)) is not None


def is_shelf(place: Place) -> bool:
    """A folder whose name says that it holds projects."""
    return is_no_project(place) or place[-1].lower() in _SHELVES


def checkout_around(path: str) -> str | None:
    """The checkout that keeps `path` in its own folder for worktrees, spelt as `path` spells it."""
    match = re.search(r"[\\/]\.(?:\w{1,20}[\\/])?worktrees?[\\/][^\\/]", path)
    return path[: match.start()] if match and not is_shelf(place_of(path[: match.start()])) else None
