"""Recognises two checkouts of one repository by the files that sessions touched in them.

Shared paths alone prove little: projects made from one template share many. So the names must agree
too: the folders are named alike, or the shared paths spell out the other's name.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from rem_reflect.projects._places import PathParts, path_parts

_MIN_SHARED_FILES = 3
_MIN_SHARE = 0.4  # of the smaller side's distinctive files
_MAX_OWNERS = 8  # a path in more projects than this tells nothing, and comparing them would be quadratic
_COMMON_NAMES = frozenset(
    "index main app mod lib init __init__ __main__ readme config settings setup conftest types utils "  # noqa: SIM905
    "models views urls routes server client layout page route globals package tsconfig schema "
    "application makefile dockerfile cargo pyproject build claude agents".split()
)
_COMMON_FOLDERS = frozenset(("node_modules", "vendor", "site-packages", "ui"))
_SEPARATOR = re.compile(r"[-_. ]")


@dataclass
class CheckoutGroup:
    """Folders known to be one project, with their distinctive files and the names they go by."""

    place: PathParts
    project: str | None
    files: set[PathParts] = field(default_factory=set)
    names: set[str] = field(default_factory=set)
    stems: set[str] = field(default_factory=set)

    def add(self, place: PathParts, files: Iterable[str]) -> None:
        for file in files:
            full = path_parts(file, place)
            relative = tuple(part.lower() for part in full[len(place) :])
            if full[: len(place)] == place and _is_distinctive(relative):
                self.files.add(relative)
        self.name(place[-1])
        # Tools keep worktrees as worktrees/<repository>/<branch>.
        if len(place) > 2 and place[-3].endswith(("worktrees", "workspaces")):
            self.name(place[-2])

    def name(self, name: str) -> None:
        """Adds a name and its stems: `shop-2` and `old-shop` both have the stem `shop`."""
        name = name.lower()
        self.names.add(name)
        for cut in _SEPARATOR.finditer(name):
            self.stems.update((name[: cut.start()], name[cut.end() :]))


def _is_distinctive(relative: PathParts) -> bool:
    if len(relative) < 2 or relative[0].startswith(".") or not _COMMON_FOLDERS.isdisjoint(relative):
        return False
    return relative[-1].partition(".")[0] not in _COMMON_NAMES


def matches(groups: Iterable[CheckoutGroup]) -> Iterator[tuple[PathParts, PathParts]]:
    """Yields a pair of folders for each group that has no project and matches exactly one other group."""
    kept: list[CheckoutGroup] = []
    owners: defaultdict[PathParts, set[int]] = defaultdict(set)
    for group in sorted(groups, key=lambda group: (group.project is None, -len(group.files), group.place)):
        shared: defaultdict[int, list[PathParts]] = defaultdict(list)
        for file in group.files if group.project is None else ():
            for owner in owners[file] if len(owners[file]) <= _MAX_OWNERS else ():
                shared[owner].append(file)
        alike = [owner for owner, files in shared.items() if _is_same(group, kept[owner], files)]
        if len(alike) == 1:
            index = alike[0]
            yield kept[index].place, group.place
            kept[index].files |= group.files
            kept[index].names |= group.names
        else:
            index = len(kept)
            kept.append(group)
        for file in group.files:
            owners[file].add(index)


def _is_same(group: CheckoutGroup, other: CheckoutGroup, shared: list[PathParts]) -> bool:
    if len(shared) < max(_MIN_SHARED_FILES, _MIN_SHARE * min(len(group.files), len(other.files))):
        return False
    if group.names & other.names or group.stems & other.names or group.names & other.stems:
        return True
    naming = sum(not other.names.isdisjoint(file[1:-1] or file[:1]) for file in shared)
    return naming >= _MIN_SHARED_FILES
