"""Brings every session's project up to date."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence

from rem_reflect import projects
from rem_reflect.host import folders, git, ssh
from rem_reflect.store import notes, places
from rem_reflect.store.database import Database

_RULES = "2"
"""Raise it when inference changes, so that stored sessions are placed again."""


def settle_projects(db: Database, names: Mapping[str, str], *, reinfer: bool) -> None:
    """Assigns every session its project. Call it inside a transaction.

    Inference reads every tool call, so pass `reinfer` only when there are new sessions.
    """
    on_disk = [(known, git.checkout_at(known.root)) for known in places.checkouts(db)]
    pairs = [(known, now) for known, now in on_disk if now and now.root == known.root]
    moves = projects.follow_remotes(places.moves(db), pairs)
    places.save_moves(db, [now for _, now in pairs], moves)
    starts, clues = places.starts(db), places.clues(db)
    same = _same_names(db, starts, clues, [*names, *names.values()])
    if reinfer or notes.get(db, "project rules") != _RULES:
        notes.put(db, "inferred projects", json.dumps(_infer(db, starts, clues, same)))
        notes.put(db, "project rules", _RULES)
    inferred = json.loads(notes.get(db, "inferred projects") or "{}")
    settlement = projects.settle(starts, inferred, moves, names, same)
    for project in places.settle(db, settlement):
        _fold_twins(db, project)


def _same_names(
    db: Database,
    starts: Sequence[projects.Start],
    clues: Mapping[str, list[tuple[str, str]]],
    in_settings: Iterable[str],
) -> dict[str, str]:
    shown = [clue for each in clues.values() for clue in each]
    remotes = [value for kind, value in shown if kind == "remote"]
    sessions = Counter(
        dict.fromkeys([*places.ids(db), *remotes, *filter(projects.is_remote, in_settings)], 0)
    )
    for start in starts:
        if start.project:
            sessions[start.project] += start.sessions
    renamed = projects.renames(shown)
    real_host = _ssh_hosts(db, [*sessions, *renamed.values()])
    return projects.same_names(sessions, places.checkouts(db), renamed, real_host)


def _ssh_hosts(db: Database, ids: Iterable[str]) -> Callable[[str], str]:
    """Looks up the real host of those in `ids`. An alias that the owner has since removed keeps its host."""
    earlier = notes.get_json(db, "ssh hosts", dict[str, str])
    hosts = {each.partition("/")[0] for each in ids if projects.is_remote(each)}
    aliases = {host: real for host, real in earlier.items() if host in hosts}
    aliases |= {
        host: real for host in hosts if (real := ssh.real_host(host)) != host and host not in aliases.values()
    }
    notes.put_json(db, "ssh hosts", aliases)
    return lambda host: aliases.get(host, host)


def _infer(
    db: Database,
    starts: Sequence[projects.Start],
    clues: Mapping[str, list[tuple[str, str]]],
    same: Mapping[str, str],
) -> dict[str, str]:
    known = {each.cwd: same.get(each.origin, each.origin) for each in starts if each.cwd and each.origin}
    known[folders.home()] = projects.NO_PROJECT
    paths = {start.cwd for start in starts if start.cwd}
    if paths <= known.keys():
        return known
    files = places.files(db)
    seen = []
    for path in sorted(paths):
        shown = tuple((kind, same.get(value, value)) for kind, value in clues.get(path, ()))
        seen.append(projects.Folder(path, known.get(path), shown, frozenset(files.get(path, ()))))
    return projects.infer(seen)


def _fold_twins(db: Database, project: str) -> None:
    """Removes the undecided proposals that joining two projects has doubled."""
    # Projects are seldom joined, and a search that looks for new lines need not load the queue.
    from rem_reflect import proposals
    from rem_reflect.store import queue

    theirs = queue.reaching(db, project)
    for kind in ("lesson", "finding"):
        for twin, kept in proposals.twins([each for each in theirs if each.kind == kind]).items():
            queue.fold(db, twin, kept)
