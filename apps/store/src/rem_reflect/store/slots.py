"""Slots, and the part of a session that keeps three of them current."""

import json

from msgspec.structs import astuple, replace

from rem_reflect.memory import SLOTS, Slot, Work

from .database import Database
from .queries import beside
from .slot_seeds import seed_of

_SQL = beside(__file__)


def stored(db: Database, project: str | None) -> list[Slot]:
    """The project's slots, seeded ones too, and the global ones. With None, those of every project."""
    found = _selected(db, project)
    if not project:
        return found
    own = {each.name for each in found if each.project}
    seeded = (each for each in _selected(db, seed_of(db, project)) if each.project and each.name not in own)
    return [*found, *(replace(each, project=project) for each in seeded)]


def _selected(db: Database, project: str | None) -> list[Slot]:
    rows = db.execute(_SQL["select"], {"project": project})
    return [Slot(row[0], row[1], row[2], row[3], bool(row[4]), row[5], row[6]) for row in rows]


def save(db: Database, slot: Slot) -> None:
    """Saves the slot. An emptied project slot is deleted, so that the global one shows again."""
    if slot.project and SLOTS[slot.name].is_global and not (slot.content or slot.read_only):
        db.execute(_SQL["delete"], (slot.project, slot.name))
    else:
        db.execute(_SQL["save"], astuple(slot))


def work(db: Database, agent: str, session: str, day: str, root: str) -> Work | None:
    """What the session did, or None if it is not stored. Files outside `root` are left out."""
    if (row := db.execute(_SQL["session"], (agent, session)).fetchone()) is None:
        return None
    commands, failures, listed = db.execute(_SQL["calls"], row).fetchone()
    calls = [call[1:] for call in sorted(json.loads(listed))]
    paths = (
        path.replace("\\", "/") for kind, _, text in calls if kind == "edit" for path in text.splitlines()
    )
    relative = (path.removeprefix(root.replace("\\", "/") + "/") for path in paths)
    return Work(
        day,
        [text for (text,) in db.execute(_SQL["prompts"], row)],
        [(tool, text) for kind, tool, text in calls if kind == "other"],
        [path for path in relative if path and not path.startswith(("/", "~")) and path[1:2] != ":"],
        commands,
        failures,
    )
