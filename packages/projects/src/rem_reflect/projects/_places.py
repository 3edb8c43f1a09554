"""Splits paths from any system into comparable tuples, and recognises special folders by name."""

import re

from rem_reflect.projects._spellings import folder_key

PathParts = tuple[str, ...]

_WINDOWS = re.compile(r"[A-Za-z]:(?:[\\/]|$)|\\\\")
_TEMP = r"(?:var/)?tmp|var/folders/[^/]+/[^/]+/T|.:/(?:windows/)?te?mp|.:/users/[^/]+/appdata/local/temp"
_HOME = r"root|(?:(?:var/|usr/)?home|(?:./)?Users|.:/users)(?:/[^/]+)?"
_NO_PROJECT = re.compile(rf"|.:|{_HOME}|{_TEMP}")
_IN_TEMP = re.compile(rf"(?:{_TEMP})/")
# Inside a checkout, as `.worktrees` or `.claude/worktrees`, or beside it, as `shop.worktrees`.
_WORKTREE_FOLDER = re.compile(
    r"(?:[\\/]\.(?:(?:\w{1,20}[\\/])?worktrees?|conductor)|(?<=\w)(?:\.|__)worktrees)[\\/][^\\/]"
)
_PROJECT_HOLDERS = frozenset(
    "code src source sources dev git github repos projects work workspace workspaces "  # noqa: SIM905
    "desktop documents downloads developer".split()
)


def path_parts(path: str, base: PathParts = ()) -> PathParts:
    """Resolve `path` against `base`. Windows ignores case; macOS shows /tmp and /var under /private too."""
    path = folder_key(path)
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


def is_no_project(place: PathParts) -> bool:
    """Whether the path is a root, a home folder or the temporary folder."""
    return _NO_PROJECT.fullmatch("/".join(place)) is not None


def is_temporary(place: PathParts) -> bool:
    return _IN_TEMP.match("/".join(place)) is not None


def holds_projects(place: PathParts) -> bool:
    """Whether the folder's name, such as `code` or `repos`, suggests that it holds several projects."""
    return is_no_project(place) or place[-1].lower() in _PROJECT_HOLDERS


def checkout_around(path: str) -> str | None:
    """The checkout whose folder of worktrees contains `path`, as `/a` for `/a/.worktrees/b`, or None."""
    match = _WORKTREE_FOLDER.search(path)
    return path[: match.start()] if match and not holds_projects(path_parts(path[: match.start()])) else None
