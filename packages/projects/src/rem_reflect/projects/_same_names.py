"""Chooses one name for a repository that goes by several."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping

from ._locating import Checkout
from ._renames import latest_names
from ._spellings import folder_key, remote_key, with_real_host


def same_names(
    sessions: Mapping[str, int],
    checkouts: Iterable[Checkout],
    renamed: Mapping[str, str],
    real_host: Callable[[str], str],
) -> dict[str, str]:
    """The name to use for each id that is not it, and for each key that `locate` looks up.

    `sessions` has every id, with how many sessions are filed under it. The name is the repository's latest,
    with its real host. Among such spellings the one most in use stays.
    """
    roots = {each.project: each.root for each in checkouts if each.project.startswith("dir:")}

    def key_of(project: str) -> str:
        return folder_key(roots[project]) if project in roots else remote_key(project, real_host)

    latest = latest_names((key_of(old), key_of(new)) for old, new in renamed.items())
    groups: defaultdict[str, list[str]] = defaultdict(list)
    for project in {*sessions, *roots, *renamed, *renamed.values()}:
        groups[latest.get(key_of(project), key_of(project))].append(project)

    def best_first(project: str) -> tuple[bool, bool, int, str]:
        is_alias = with_real_host(project, real_host) != project
        return key_of(project) in latest, is_alias, -sessions.get(project, 0), project

    same: dict[str, str] = {}
    for group in groups.values():
        name = _without_alias(min(group, key=best_first), real_host)
        keys = [key_of(project) for project in group if project not in roots]
        same |= {other: name for other in (*group, *keys) if other != name}
    return same


def _without_alias(project: str, real_host: Callable[[str], str]) -> str:
    """The id with its real host, unless that is a numeric address, which says less than the alias."""
    real = with_real_host(project, real_host)
    host = real.partition("/")[0]
    return project if ":" in host or host.replace(".", "").isdigit() else real
