"""Brings every session's project up to date."""

import json
from collections.abc import Mapping, Sequence

from rem_reflect import projects
from rem_reflect.host import folders, git
from rem_reflect.store import notes, places
from rem_reflect.store.database import Database


def settle_projects(db: Database, names: Mapping[str, str], *, reinfer: bool) -> None:
    """Assigns every session its project. Call it inside a transaction.

    Inference reads every tool call, so pass `reinfer` only when there are new sessions.
    """
    on_disk = [(known, git.checkout_at(known.root)) for known in places.checkouts(db)]
    pairs = [(known, now) for known, now in on_disk if now and now.root == known.root]
    moves = projects.follow_remotes(places.moves(db), pairs)
    places.save_moves(db, [now for _, now in pairs], moves)
    starts = places.starts(db)
    if reinfer:
        notes.put(db, "inferred projects", json.dumps(_infer(db, starts)))
    inferred = json.loads(notes.get(db, "inferred projects") or "{}")
    places.settle(db, projects.settle(starts, inferred, moves, names))


def _infer(db: Database, starts: Sequence[projects.Start]) -> dict[str, str]:
    known_projects = {start.cwd: start.origin for start in starts if start.cwd and start.origin}
    known_projects[folders.home()] = projects.NO_PROJECT
    paths = {start.cwd for start in starts if start.cwd}
    if paths <= known_projects.keys():
        return known_projects
    clues, files = places.clues(db), places.files(db)
    seen = [
        projects.Folder(
            path, known_projects.get(path), tuple(clues.get(path, ())), frozenset(files.get(path, ()))
        )
        for path in sorted(paths)
    ]
    return projects.infer(seen)
