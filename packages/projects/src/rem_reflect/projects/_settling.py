"""Assigns every session its project: by the owner's settings, else by its known origin, else by inference."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ._ids import NO_PROJECT
from ._locating import Checkout, folders_above
from ._spellings import folder_key, is_remote


class Start(NamedTuple):
    """A count of sessions that share a starting folder, a known origin and a currently assigned project."""

    cwd: str | None
    origin: str | None
    project: str | None
    sessions: int


class Settlement(NamedTuple):
    changed: list[tuple[Start, str]]
    followed: dict[str, str]
    """Projects that have lost all their sessions, and where their lessons go."""
    places: list[tuple[str, str, bool]]
    """(folder or project id, project, named by the owner), for `locate`."""


def follow_remotes(moves: Mapping[str, str], pairs: Iterable[tuple[Checkout, Checkout]]) -> dict[str, str]:
    """`moves`, from old project ids to new, plus each checkout whose remote has changed.

    Each pair is (as remembered, as on disk).
    """
    moved = dict(moves)
    for before, after in pairs:
        if before.birth == after.birth and before.project != after.project:
            moved = {old: after.project if new == before.project else new for old, new in moved.items()}
            moved[before.project] = after.project
            moved.pop(after.project, None)
    return moved


def settle(
    starts: Sequence[Start],
    inferred: Mapping[str, str],
    moves: Mapping[str, str],
    names: Mapping[str, str],
    same: Mapping[str, str] | None = None,
) -> Settlement:
    """The sessions and lessons that must change project.

    `starts` come oldest first. `names` is the owner's map from folders and project ids to projects.
    `same` gives the name to use for a repository that has several.
    """
    same = same or {}
    moves = {**same, **{old: same.get(new, new) for old, new in moves.items()}}
    names = {
        spelling: same.get(project, project)
        for place, project in names.items()
        for spelling in (same.get(place, place), folder_key(place), place)
    }

    def renamed(project: str) -> str:
        moved = moves.get(project, project)
        return names.get(moved) or names.get(project) or moved

    def project_of(start: Start) -> str:
        above = map(folder_key, folders_above(start.cwd or ""))
        named = next((names[folder] for folder in above if folder in names), None)
        return named or renamed(start.origin or inferred.get(start.cwd or "", NO_PROJECT))

    settled = [(start, project_of(start)) for start in starts]
    destinations: dict[str, Counter[str]] = defaultdict(Counter)
    for start, project in settled:
        if start.project:
            destinations[start.project][project] += start.sessions
    remaining = {project for _, project in settled}
    followed = {old: new.most_common(1)[0][0] for old, new in destinations.items() if old not in remaining}
    started = {start.cwd: project for start, project in settled if start.cwd}
    started = {folder_key(cwd): project for cwd, project in started.items()} | started
    # A hook finds a project under its own id without reading the ssh settings.
    places = [(project, project, False) for project in sorted(remaining) if is_remote(project)]
    places += [(cwd, project, False) for cwd, project in started.items()]
    places += [(old, renamed(old), False) for old in moves]
    places += [(place, project, True) for place, project in names.items()]
    changed = [(start, project) for start, project in settled if project != start.project]
    return Settlement(changed, {old: renamed(old) for old in moves} | followed, places)
