"""Repositories that their host says were renamed."""

from collections.abc import Iterable

from rem_reflect.projects._clues import MOVED


def renames(clues: Iterable[tuple[str, str]]) -> dict[str, str]:
    """The latest name for each old one that the clues tell of."""
    pairs = (value.partition(" ") for kind, value in clues if kind == MOVED)
    return latest_names((old, new) for old, _, new in pairs)


def latest_names(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Follows (old, new) pairs to the end. A repository that got an earlier name back keeps one of them."""
    latest: dict[str, str] = {}
    for before, after in sorted(set(pairs)):
        old, new = latest.get(before, before), latest.get(after, after)
        if old != new:
            latest = {name: new if now == old else now for name, now in latest.items()} | {old: new}
    return latest
