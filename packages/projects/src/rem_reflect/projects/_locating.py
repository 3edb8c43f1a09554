"""Finds the project that a hook runs in, from what is on disk and what earlier runs stored."""

from collections import namedtuple
from collections.abc import Callable, Iterator

from ._ids import NO_PROJECT, from_folder
from ._spellings import folder_key, remote_key


class Checkout(namedtuple("Checkout", "root birth project")):
    root: str
    """The main working tree, also for a linked worktree."""
    birth: str
    """Changes when the folder's repository is replaced by another."""
    project: str


def locate(
    cwd: str,
    checkout: Checkout | None,
    remembered: Checkout | None,
    place: Callable[[str], tuple[str, bool] | None],
    real_host: Callable[[str], str] = str,
) -> str:
    """The project of `cwd`.

    `checkout` is the repository on disk, and `remembered` is the same one as the last run saw it. `place`
    looks up a folder or a project id, and returns its stored project and whether the owner named it.
    `real_host` resolves an ssh alias, and is asked only about a remote that no run has seen.
    """

    def at(folder: str) -> tuple[str, bool] | None:
        key = folder_key(folder)
        return place(folder) or (place(key) if key != folder else None)

    above = [(folder, found) for folder in folders_above(cwd) if (found := at(folder))]
    main_tree = (
        [found for folder in folders_above(checkout.root) if (found := at(folder))] if checkout else []
    )
    for project, named in (*(found for _, found in above), *main_tree):
        if named:
            return project
    if checkout:
        # A remote that changed since the last run keeps its lessons until the next run moves them.
        own = remembered.project if remembered and remembered.birth == checkout.birth else checkout.project
        never_seen = own.startswith("dir:") and not remembered
        found = place(own) or (at(checkout.root) if never_seen else place(remote_key(own, real_host)))
        return found[0] if found else own
    for folder, (project, _) in above:
        if folder == cwd or not (project.startswith("dir:") or project == NO_PROJECT):
            return project
    return from_folder(cwd)


def folders_above(path: str) -> Iterator[str]:
    """Yields `path` and its parents, nearest first. Both kinds of slash separate folders."""
    while path:
        yield path
        path = path[: max(path.rfind("/"), path.rfind("\\"), 0)]
