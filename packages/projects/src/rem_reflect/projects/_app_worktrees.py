"""Where apps keep the worktrees that they make, and what such a path says about the repository."""

import re
from typing import NamedTuple

from rem_reflect.projects._places import PathParts

# A path is the app's folder, then the repository's name and the worktree's own in one order or the other.
_NAME_FIRST = r"(?P<name>[^/]+)/[^/]+"
_NAME_LAST = r"[^/]+/(?P<name>[^/]+)"
_LAYOUTS = [
    re.compile(rf"(?P<app>(?:.*/)?{app})/{rest}(?:/|$)")
    for app, rest in (
        (r"conductor/workspaces", _NAME_FIRST),
        (r"\.(?:cursor|windsurf|superset)/worktrees", _NAME_FIRST),
        (r"\.claude-worktrees", _NAME_FIRST),
        (r"opencode/worktree", _NAME_FIRST),
        (r"\.codex/worktrees", _NAME_LAST),
        (r"vibe-kanban/worktrees", _NAME_LAST),
    )
]


class Family(NamedTuple):
    """The worktrees that one app made of repositories with one name."""

    app: PathParts
    name: str


def family_of(place: PathParts) -> Family | None:
    """The family of the worktree that `place` is in, or None if no known app keeps worktrees there."""
    path = "/".join(place)
    match = next(filter(None, (layout.match(path) for layout in _LAYOUTS)), None)
    return Family(tuple(match["app"].split("/")), match["name"]) if match else None
