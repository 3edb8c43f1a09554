"""Gives every folder a project, also when it is gone from disk.

Evidence is used from strongest to weakest: what is known, the remote that calls showed, worktree listings,
nesting, then shared files. No later step joins two groups that already have different projects.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from rem_reflect.projects._clues import REMOTE, WORKTREE
from rem_reflect.projects._ids import FOLDER_PREFIX, NO_PROJECT, from_folder
from rem_reflect.projects._overlap import Checkouts, matches
from rem_reflect.projects._places import (
    Place,
    checkout_around,
    is_no_project,
    is_shelf,
    is_temporary,
    place_of,
)


class Folder(NamedTuple):
    """A folder that sessions started in, and what they showed about it."""

    path: str
    project: str | None = None
    """Set when known for sure: from disk, a session's header or the settings."""
    clues: tuple[tuple[str, str], ...] = ()
    """From `clues`, with repeats."""
    files: frozenset[str] = frozenset()
    """Paths that were read or edited successfully, as the calls gave them."""


class _Groups:
    """Union-find over places, in which a group has at most one project."""

    def __init__(self) -> None:
        self._parents: dict[Place, Place] = {}
        self._projects: dict[Place, str] = {}
        self._holders: dict[str, Place] = {}

    def root(self, place: Place) -> Place:
        while (parent := self._parents.get(place, place)) != place:
            self._parents[place] = self._parents.get(parent, parent)
            place = parent
        return place

    def project(self, place: Place) -> str | None:
        return self._projects.get(self.root(place))

    def assign(self, place: Place, project: str) -> None:
        if self._projects.setdefault(self.root(place), project) == project:
            self.join(self._holders.setdefault(project, place), place)

    def join(self, one: Place, other: Place) -> None:
        one, other = self.root(one), self.root(other)
        projects = {self._projects[root] for root in (one, other) if root in self._projects}
        if len(projects) < 2:
            self._parents[other] = one
            self._projects.update((one, project) for project in projects)


def infer(folders: Sequence[Folder]) -> dict[str, str]:
    """Return a project id for every folder's path. When unsure, a folder is a project of its own."""
    placed = [
        (place, folder)
        for folder in sorted(folders, key=lambda folder: (folder.project is None, folder.path))
        if not is_no_project(place := place_of(folder.path)) and folder.project != NO_PROJECT
    ]
    groups = _Groups()
    _assign_remotes(groups, placed)
    checkouts = _join_worktrees(groups, placed)
    _join_nested(groups, placed, checkouts)
    _join_overlapping(groups, placed)
    _join_nested(groups, placed, checkouts)

    # A group with no remote is named for its likeliest top-level folder, as it would be on disk.
    paths = checkouts | {place: folder.path for place, folder in reversed(placed)}
    tops: dict[Place, str] = {}
    for place in sorted(paths, key=lambda place: (is_temporary(place), len(place), len(place[-1]), place)):
        tops.setdefault(groups.root(place), paths[place])
    found = {
        folder.path: groups.project(place) or from_folder(tops[groups.root(place)])
        for place, folder in placed
    }
    known = {folder.path: folder.project for folder in folders if folder.project}
    return {folder.path: known.get(folder.path) or found.get(folder.path, NO_PROJECT) for folder in folders}


_Placed = list[tuple[Place, Folder]]


def _assign_remotes(groups: _Groups, placed: _Placed) -> None:
    for place, folder in placed:
        shown = Counter(value for kind, value in folder.clues if kind == REMOTE)
        # A shell may have wandered off in an earlier call, so a remote needs a majority.
        majority = next((remote for remote, count in shown.items() if 2 * count > shown.total()), None)
        if project := folder.project or majority:
            groups.assign(place, project)


def _join_worktrees(groups: _Groups, placed: _Placed) -> dict[Place, str]:
    """Join what git listed and what lies in a checkout's folder for worktrees; return those checkouts."""
    started = {place for place, _ in placed}
    checkouts: dict[Place, str] = {}
    claims: defaultdict[Place, list[Place]] = defaultdict(list)
    for place, folder in placed:
        paths = [value for kind, value in folder.clues if kind == WORKTREE]
        listed = {place_of(path, place): path for path in paths}
        if around := checkout_around(folder.path):
            listed[place_of(around)] = around
        for other, path in listed.items():
            # Unrelated repositories use the same scratch path in turn.
            if not is_no_project(other) and (other in started or path == around or not is_temporary(other)):
                claims[other].append(place)
                checkouts.setdefault(other, path if place_of(path) == other else "/" + "/".join(other))
    for other, claimants in sorted(claims.items()):
        if len({groups.project(place) for place in claimants} - {None}) < 2:
            for place in claimants:
                if not is_shelf(place) or place in claims:
                    groups.join(other, place)
    return checkouts


def _join_nested(groups: _Groups, placed: _Placed, checkouts: dict[Place, str]) -> None:
    """Join each folder that has no project to the nearest repository around it."""
    below: defaultdict[Place, set[str]] = defaultdict(set)
    for place, _ in placed:
        if project := groups.project(place):
            for depth in range(1, len(place) + 1):
                below[place[:depth]].add(project)
    repositories = set(checkouts)
    for place, folder in placed:
        # An id made from a folder may be that of a plain folder. A remote that was only shown may be
        # a child's, when the folder is a shelf of projects.
        project = groups.project(place)
        is_sure = folder.project is not None or (len(below[place]) == 1 and not is_shelf(place))
        if project and not project.startswith(FOLDER_PREFIX) and is_sure:
            repositories.add(place)
    for place, _ in placed:
        if groups.project(place) is None:
            around = (place[:depth] for depth in range(len(place) - 1, 0, -1))
            if nearest := next((outer for outer in around if outer in repositories), None):
                groups.join(nearest, place)


def _join_overlapping(groups: _Groups, placed: _Placed) -> None:
    by_root: dict[Place, Checkouts] = {}
    for place, folder in placed:
        root, project = groups.root(place), groups.project(place)
        group = by_root.setdefault(root, Checkouts(place, project))
        group.add(place, folder.files)
        if project:
            group.name(project.rpartition("/")[2])
    for one, other in matches(by_root.values()):
        groups.join(one, other)
