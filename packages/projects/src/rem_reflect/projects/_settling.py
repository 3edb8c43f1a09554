"""Assigns every session its project: by the owner's settings, else by its known origin, else by inference."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ._ids import NO_PROJECT
from ._locating import Checkout, folders_above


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
    starts: Sequence[Start], inferred: Mapping[str, str], moves: Mapping[str, str], names: Mapping[str, str]
) -> Settlement:
    """The sessions and lessons that must change project.

    `starts` come oldest first. `names` is the owner's map from folders and project ids to projects.
    """

    def renamed(project: str) -> str:
        moved = moves.get(project, project)
        return names.get(moved) or names.get(project) or moved

    def project_of(start: Start) -> str:
        named = next((names[folder] for folder in folders_above(start.cwd or "") if folder in names), None)
        return named or renamed(start.origin or inferred.get(start.cwd or "", NO_PROJECT))

    settled = [(start, project_of(start)) for start in starts]
    destinations: dict[str, Counter[str]] = defaultdict(Counter)
    for start, project in settled:
        if start.project:
            destinations[start.project][project] += start.sessions
    remaining = {project for _, project in settled}
    followed = {old: new.most_common(1)[0][0] for old, new in destinations.items() if old not in remaining}
    places = [(start.cwd, project, False) for start, project in settled if start.cwd]
    places += [(old, renamed(old), False) for old in moves]
    places += [(place, project, True) for place, project in names.items()]
    changed = [(start, project) for start, project in settled if project != start.project]
    return Settlement(changed, {old: renamed(old) for old in moves} | followed, places)
