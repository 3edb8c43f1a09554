"""Recognises a folder that holds the store of Sno's rem-reflect."""

import os
from pathlib import Path

from rem_reflect.store import notes

from ..context import Context

_MARKER_FILES = ("wiki/lessons.jsonl", "ledger/skill-impact.jsonl", "ledger/local-writer.jsonl", "state.json")
LOGINS = ".loop-home"
"""Where it keeps copies of the agents' logins, which we never read."""


def import_notice(context: Context) -> str | None:
    if is_sno_store(context.store) and not notes.get(context.db, imported_key(context.store)):
        return f"Sno's rem-reflect left its store in {context.store}. To take it over: rem-reflect import"
    return None


def imported_key(folder: Path) -> str:
    """The name of the note that says that the folder has been imported."""
    return f"imported {folder.resolve()}"


def is_sno_store(folder: Path) -> bool:
    return any(may_read(folder / name) for name in _MARKER_FILES)


def may_read(path: Path) -> bool:
    return LOGINS not in Path(os.path.realpath(path)).parts and path.is_file()
