"""Gives every folder a project, also when it is gone from disk.

Evidence is used from strongest to weakest: what is known, the remote that calls showed, worktree listings,
nesting, the folders where apps keep worktrees, then shared files.
No later step joins two groups that already have different projects.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from rem_reflect.projects._app_worktrees import Family, family_of
from rem_reflect.projects._clues import REMOTE, WORKTREE
from rem_reflect.projects._ids import FOLDER_PREFIX, NO_PROJECT, from_folder
from rem_reflect.projects._overlap import CheckoutGroup, matches
from rem_reflect.projects._places import (
    PathParts,
    checkout_around,
    holds_projects,
    is_no_project,
    is_temporary,
    path_parts,
)
from rem_reflect.projects._renames import renames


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
    """Disjoint sets of folders (union-find). A set has at most one project."""

    def __init__(self) -> None:
        self._parents: dict[PathParts, PathParts] = {}
        self._projects: dict[PathParts, str] = {}
        self._first_members: dict[str, PathParts] = {}

    def root(self, place: PathParts) -> PathParts:
        while (parent := self._parents.get(place, place)) != place:
            self._parents[place] = self._parents.get(parent, parent)
            place = parent
        return place

    def project(self, place: PathParts) -> str | None:
        return self._projects.get(self.root(place))

    def assign(self, place: PathParts, project: str) -> None:
        if self._projects.setdefault(self.root(place), project) == project:
            self.join(self._first_members.setdefault(project, place), place)

    def join(self, one: PathParts, other: PathParts) -> None:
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
        if not is_no_project(place := path_parts(folder.path)) and folder.project != NO_PROJECT
    ]
    groups = _Groups()
    _assign_remotes(groups, placed)
    checkouts = _join_worktrees(groups, placed)
    _join_nested(groups, placed, checkouts)
    _join_families(groups, placed)
    _join_overlapping(groups, placed)
    _join_nested(groups, placed, checkouts)

    # A group with no remote is named for its likeliest top-level folder, as it would be on disk.
    paths = checkouts | {place: folder.path for place, folder in reversed(placed)}
    tops: dict[PathParts, str] = {}
    for place in sorted(paths, key=_likeliest_top_first):
        tops.setdefault(groups.root(place), paths[place])
    found = {
        folder.path: groups.project(place) or from_folder(tops[groups.root(place)])
        for place, folder in placed
    }
    known = {folder.path: folder.project for folder in folders if folder.project}
    return {folder.path: known.get(folder.path) or found.get(folder.path, NO_PROJECT) for folder in folders}


_Placed = list[tuple[PathParts, Folder]]


def _likeliest_top_first(place: PathParts) -> tuple[bool, bool, int, int, PathParts]:
    return is_temporary(place), family_of(place) is not None, len(place), len(place[-1]), place


def _assign_remotes(groups: _Groups, placed: _Placed) -> None:
    latest = renames(clue for _, folder in placed for clue in folder.clues)
    for place, folder in placed:
        shown = Counter(latest.get(value, value) for kind, value in folder.clues if kind == REMOTE)
        # An earlier call may have changed the shell's folder, so a remote needs a majority.
        majority = next((remote for remote, count in shown.items() if 2 * count > shown.total()), None)
        if project := folder.project or majority:
            groups.assign(place, latest.get(project, project))


def _join_worktrees(groups: _Groups, placed: _Placed) -> dict[PathParts, str]:
    """Joins each worktree to its checkout, going by git's listings and by folder names.

    Returns the checkouts.
    """
    started = {place for place, _ in placed}
    checkouts: dict[PathParts, str] = {}
    claims: defaultdict[PathParts, list[PathParts]] = defaultdict(list)
    for place, folder in placed:
        paths = [value for kind, value in folder.clues if kind == WORKTREE]
        listed = {path_parts(path, place): path for path in paths}
        if around := checkout_around(folder.path):
            listed[path_parts(around)] = around
        for other, path in listed.items():
            # A temporary path may have been used by several unrelated repositories.
            if not is_no_project(other) and (other in started or path == around or not is_temporary(other)):
                claims[other].append(place)
                checkouts.setdefault(other, path if path_parts(path) == other else "/" + "/".join(other))
    for other, claimants in sorted(claims.items()):
        if len({groups.project(place) for place in claimants} - {None}) < 2:
            for place in claimants:
                if not holds_projects(place) or place in claims:
                    groups.join(other, place)
    return checkouts


def _join_nested(groups: _Groups, placed: _Placed, checkouts: dict[PathParts, str]) -> None:
    """Join each folder that has no project to the nearest repository around it."""
    below: defaultdict[PathParts, set[str]] = defaultdict(set)
    for place, _ in placed:
        if project := groups.project(place):
            for depth in range(1, len(place) + 1):
                below[place[:depth]].add(project)
    repositories = set(checkouts)
    for place, folder in placed:
        # An id made from a folder may be that of a plain folder. A remote that was only shown may be
        # a child's, when the folder holds several projects.
        project = groups.project(place)
        is_certain = folder.project is not None or (len(below[place]) == 1 and not holds_projects(place))
        if project and not project.startswith(FOLDER_PREFIX) and is_certain:
            repositories.add(place)
    for place, _ in placed:
        if groups.project(place) is None:
            around = (place[:depth] for depth in range(len(place) - 1, 0, -1))
            if nearest := next((outer for outer in around if outer in repositories), None):
                groups.join(nearest, place)


def _join_families(groups: _Groups, placed: _Placed) -> None:
    """Joins an app's worktrees of one repository to each other, and to the checkout of that name.

    An app files them by name alone, so any sign of two repositories with that name keeps them apart.
    """
    families: defaultdict[Family, list[PathParts]] = defaultdict(list)
    by_name: defaultdict[str, list[PathParts]] = defaultdict(list)
    for place, _ in placed:
        if family := family_of(place):
            families[family].append(place)
        elif not is_temporary(place):
            by_name[place[-1]].append(place)
    for family, worktrees in sorted(families.items()):
        namesakes = by_name[family.name]
        members = namesakes + worktrees
        projects = {groups.project(place) for place in members} - {None}
        if len(projects) < 2 and len({groups.root(place) for place in namesakes}) < 2:
            for place in members:
                groups.join(members[0], place)


def _join_overlapping(groups: _Groups, placed: _Placed) -> None:
    by_root: dict[PathParts, CheckoutGroup] = {}
    for place, folder in placed:
        root, project = groups.root(place), groups.project(place)
        group = by_root.setdefault(root, CheckoutGroup(place, project))
        group.add(place, folder.files)
        if project:
            group.name(project.rpartition("/")[2])
    for one, other in matches(by_root.values()):
        groups.join(one, other)
