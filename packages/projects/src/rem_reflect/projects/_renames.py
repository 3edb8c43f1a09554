"""Repositories that their host says were renamed."""

from collections.abc import Iterable

from rem_reflect.projects._clues import MOVED


def renames(clues: Iterable[tuple[str, str]]) -> dict[str, str]:
    """The latest name for each old one. A repository that got an earlier name back keeps one of them."""
    latest: dict[str, str] = {}
    for value in sorted({value for kind, value in clues if kind == MOVED}):
        old, _, new = value.partition(" ")
        old, new = latest.get(old, old), latest.get(new, new)
        if old != new:
            latest = {name: new if now == old else now for name, now in latest.items()} | {old: new}
    return latest
