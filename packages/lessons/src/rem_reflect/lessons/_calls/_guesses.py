"""Lessons about paths that several sessions guessed wrongly, grouped by the part that was wrong."""

from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from posixpath import basename, dirname, splitext

from rem_reflect.lessons._calls._commands import listed
from rem_reflect.lessons._calls._paths import Miss
from rem_reflect.lessons._calls._support import by_sessions, evidence, grouped, sessions, vote
from rem_reflect.lessons._model import Draft, Signature

_ALIKE = 0.6


def guess_lessons(misses: Sequence[Miss], found: Iterable[tuple[float, tuple[str, ...]]]) -> Iterator[Draft]:
    """`found` gives each session's end and the files that it opened."""
    if sessions(misses) < 2:
        return
    last_seen = _last_seen(found, misses)
    # A path that exists afterwards was only absent at that time, or on that branch.
    wrong = [miss for miss in misses if last_seen.get(miss.path, -1.0) < miss.evidence.at]
    gone = {miss.path for miss in wrong}
    strays: list[Miss] = []
    for thing, group in grouped(wrong, lambda miss: _first_absent(miss.path, gone, last_seen)).items():
        is_folder = any(miss.path != thing for miss in group) or "." not in basename(thing)
        if is_folder and sessions(group) > 1 and (lesson := _folder_lesson(thing, group, last_seen)):
            yield lesson
            continue
        for same in grouped(group, lambda miss: miss.path).values():
            if lesson := _file_lesson(same, last_seen):
                yield lesson
            else:
                strays += same
    for group in grouped(strays, lambda miss: (dirname(miss.path), splitext(miss.path)[1])).values():
        if lesson := _many_names_lesson(group):
            yield lesson


def _last_seen(found: Iterable[tuple[float, tuple[str, ...]]], misses: Sequence[Miss]) -> dict[str, float]:
    """When each file, and each folder above one, was last known to exist."""
    seen: dict[str, float] = {}
    # A search can succeed in a folder that is not there, so only files are proof.
    opened = [(miss.evidence.at, tuple(path for path in miss.then if splitext(path)[1])) for miss in misses]
    for at, paths in sorted([*found, *opened], key=lambda each: -each[0]):
        for path in paths:
            while path and path not in seen:
                seen[path] = at
                path = path.rpartition("/")[0]
    return seen


def _first_absent(path: str, gone: set[str], last_seen: dict[str, float]) -> str:
    """The topmost folder above `path` that was never seen or is known to be gone; else `path`."""
    parts = path.split("/")
    folders = ("/".join(parts[:depth]) for depth in range(1, len(parts)))
    return next((folder for folder in folders if folder in gone or folder not in last_seen), path)


def _moved_to(miss: Miss, folder: str, last_seen: dict[str, float]) -> list[str]:
    """The folders that hold what was looked for under `folder`."""
    rest = miss.path[len(folder) :]
    if not rest:
        name = f"/{basename(folder)}/"
        return [
            f"/{path}/".partition(name)[0].lstrip("/") + name.rstrip("/")
            for path in miss.then
            if name in f"{path}/"
        ]
    homes = [f"/{path}".removesuffix(rest).lstrip("/") for path in miss.then if f"/{path}".endswith(rest)]
    return homes or ([dirname(folder)] if (dirname(folder) + rest).lstrip("/") in last_seen else [])


def _folder_lesson(folder: str, group: Sequence[Miss], last_seen: dict[str, float]) -> Draft | None:
    home, _ = vote(group, lambda miss: _moved_to(miss, folder, last_seen))
    kin, _ = vote(group, lambda miss: [path for path in miss.then if path.startswith(folder)])
    count = sessions(group)
    if home is not None:
        where = f"`{home}/`" if home else "the project root"
        right = (
            f"What you would look for there is {'directly in' if home == dirname(folder) else 'in'} {where}"
        )
        names = [miss.path[len(folder) + 1 :] for miss in group if miss.path != folder]
        if examples := listed((name for name in names if f"{home}/{name}".lstrip("/") in last_seen), "and"):
            right += f", such as {examples}"
        fix, confidence = home or ".", by_sessions(count, 0.0, 0.75, 0.92)
    elif kin and dirname(kin) == dirname(folder):
        fix, confidence = f"{folder}*", by_sessions(count, 0.0, 0.65, 0.85)
        right = f"Look in the files `{fix}`, such as `{basename(kin)}`"
    elif kin:
        fix, confidence = dirname(kin), by_sessions(count, 0.0, 0.65, 0.85)
        right = f"Look in `{fix}/`"
    else:
        return None
    signature = Signature(f"path:{folder}", path=folder, fix=fix)
    # Files that were absent from a folder do not prove that the folder is.
    proven = any(miss.path == folder for miss in group)
    fault = f"There is no `{folder}/` folder" if proven else f"`{folder}/` is the wrong place to look"
    advice = f"{fault}. {right}."
    return Draft("wrong-guess", signature, f"looking in {folder}", advice, evidence(group), confidence)


def _likeness(path: str, other: str) -> float:
    if basename(path) == basename(other):
        return 1.0
    # A module that is really a folder: `config.py` for `config/base.py`, `api.ts` for `api/index.ts`.
    if splitext(path)[0] == dirname(other):
        return 0.9
    if dirname(path) != dirname(other):
        return 0.0
    (stem, suffix), (other_stem, other_suffix) = splitext(basename(path)), splitext(basename(other))
    if stem == other_stem:
        return 1.0
    if _is_test(other_stem) and not _is_test(stem):
        return 0.0
    return max(0.01, SequenceMatcher(None, stem, other_stem).ratio()) if suffix == other_suffix else 0.0


def _is_test(stem: str) -> bool:
    return stem.startswith("test_") or stem.endswith(("_test", ".test", ".spec", "_spec", "Test", "Tests"))


def _best_match(miss: Miss) -> list[str]:
    best = max(miss.then, key=lambda path: _likeness(miss.path, path), default="")
    return [best] if best and _likeness(miss.path, best) else []


def _file_lesson(group: Sequence[Miss], last_seen: dict[str, float]) -> Draft | None:
    path = group[0].path
    right, agreeing = vote(group, _best_match)
    # A file that did exist once may only be on another branch.
    if right is None or path in last_seen:
        return None
    likeness = _likeness(path, right)
    if likeness == 1.0:
        confidence = by_sessions(sessions(group), 0.0, 0.8, 0.92)
    else:
        confidence = by_sessions(agreeing, 0.0, 0.7 if likeness >= _ALIKE else 0.0, 0.85)
    if not confidence:
        return None
    advice = f"There is no `{path}`. The file to open is `{right}`."
    signature = Signature(f"path:{path}", path=path, fix=right)
    return Draft("wrong-guess", signature, f"looking for {path}", advice, evidence(group), confidence)


def _many_names_lesson(group: Sequence[Miss]) -> Draft | None:
    """One file that sessions look for under different names."""
    right, agreeing = vote(group, _best_match)
    if right is None or agreeing < 2 or dirname(right) != dirname(group[0].path):
        return None
    seekers = [miss for miss in group if right in miss.then]
    # In a busy folder, two sessions can open the same file next by chance.
    if agreeing < 3 and (len(seekers) < len(group) or _likeness(seekers[0].path, right) < _ALIKE):
        return None
    names = listed(basename(miss.path) for miss in seekers)
    folder = f"`{dirname(right)}/`" if dirname(right) else "The project root"
    advice = f"{folder} has no {names}. What you would look for under such a name is in `{basename(right)}`."
    signature = Signature(f"path-to:{right}", path=seekers[0].path, fix=right)
    trigger = f"looking for a file in {dirname(right) or 'the project root'}"
    return Draft(
        "wrong-guess", signature, trigger, advice, evidence(seekers), by_sessions(agreeing, 0, 0.55, 0.85)
    )
