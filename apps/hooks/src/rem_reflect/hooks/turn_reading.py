"""Reads what a session added in its turn, notes its memory files, and updates the slots."""

import time
from contextlib import closing
from pathlib import Path

from rem_reflect import recall
from rem_reflect.host import agents, folders, memory_stamps, settings
from rem_reflect.ingest.one_source import ingest
from rem_reflect.store import database, memory_files

_LOCK_WAIT_SECONDS = 0.25
_READING_SECONDS = 0.4


def read_turn(agent: str, request: recall.Request) -> None:
    """Stores the transcript's new lines. If the store is busy or time runs out, the next read continues."""
    store = folders.store()
    source = agents.of(agent).source_at(request.transcript)
    if source is None:
        return
    try:
        db = database.connect(store, migrate=False, wait=_LOCK_WAIT_SECONDS)
        owner_settings = settings.load(Path(store))
        with closing(db), database.transaction(db):
            ingest(
                db,
                source,
                owner_settings.exclude,
                deadline=time.monotonic() + _READING_SECONDS,
                keep_prompts=owner_settings.keep_prompts,
            )
            if owner_settings.slots:
                from .slot_upkeep import keep_slots_current

                keep_slots_current(db, agent, request)
            if tracked := memory_stamps.beside(agent, source.path):
                folder, files = tracked
                memory_files.note(db, folder, files, agent, request.session, time.time())
    except database.NotReady:
        return
    except database.Error as error:
        if not database.is_busy(error):
            raise
