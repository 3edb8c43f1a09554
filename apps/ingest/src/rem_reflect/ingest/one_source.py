"""Reads what is new in one source into the store."""

import math
import time
from collections.abc import Callable, Collection, Iterable
from functools import cache, lru_cache

from msgspec import Struct
from msgspec.structs import replace

from rem_reflect import digest
from rem_reflect.host import folders, git
from rem_reflect.host.chat_sources import reader_of
from rem_reflect.host.line_files import LineFile
from rem_reflect.host.sources import Source
from rem_reflect.projects import EXCLUDED, from_remote, is_excluded, reason_to_skip
from rem_reflect.store import cursors, kept_prompts, notes, places, rereading
from rem_reflect.store.database import Database
from rem_reflect.store.events import SourceWriter
from rem_reflect.transcripts import SessionInfo, State

from .batches import Batch, batches

UNSETTLED = "unsettled"
"""A note, committed with new rows, that tells the next `collect` to assign their projects."""


class LinesRead(Struct, frozen=True):
    lines: int
    bad_lines: int


def ingest(
    db: Database,
    source: Source,
    exclude: Collection[str] = (),
    *,
    deadline: float = math.inf,
    ahead: Iterable[Batch] | None = None,
    keep_prompts: str = "all",
) -> LinesRead:
    """Stores the source's new events, and returns how many lines were read.

    Call it inside a transaction, so that the rows and the cursor commit together. After `deadline`, on the
    monotonic clock, the rest is left for the next call. `ahead` is the whole source, if it was already
    read.
    """
    cursor = cursors.open_source(db, source.agent, source.name, source.path)
    reader = reader_of(source)
    outdated = cursor.reader != reader and cursor.state.lines > 0
    resumes = (
        not outdated and bool(cursor.fingerprint) and source.fingerprint(cursor.state) == cursor.fingerprint
    )
    start, events = (cursor.state, cursor.events) if resumes else (State(), 0)
    rewritten = not resumes and cursor.state.lines > 0
    if rewritten and deadline < math.inf:
        return LinesRead(0, 0)
    writer = SourceWriter(
        db, source.agent, cursor.source, rewritten=rewritten, is_transcript=source.is_transcript
    )
    # A list of prompts is trimmed by its agent, so what it lacks is no sign of a wrong reading.
    said_before = rereading.begin(db, cursor.source) if outdated and source.is_transcript else None
    described: set[str] = set()
    state, stamp = start, source.stamp
    for batch in ahead if ahead and not resumes else batches(source, start, writer.command):
        for info in batch.kept.sessions:
            if said_before is not None and info.session not in described:
                described.add(info.session)
                rereading.forget_automated(db, cursor.source, info.session)
            writer.describe(*_with_project(db, source.agent, info, exclude))
        if keep_prompts == "all":
            writer.write(batch.kept)
        else:
            # The Stop hook runs this, and should not load the lessons for nothing.
            from rem_reflect import lessons

            writer.write(digest.corrections_only(batch.kept, lessons.is_correction))
            kept_prompts.note_cut(db)
        state, events = batch.state, events + batch.events
        if time.monotonic() > deadline:
            stamp = ""
            break
    writer.finish()
    if said_before is not None:
        rereading.finish(
            db, cursor.source, said_before, described, writer.seen, _holds_record(source, events)
        )
    cursors.save(db, cursors.Cursor(cursor.source, source.fingerprint(state), state, events, reader), stamp)
    notes.put(db, UNSETTLED, "yes")
    return LinesRead(state.lines - start.lines, state.bad - start.bad)


def _holds_record(source: Source, events: int) -> Callable[[float | None], bool]:
    """Returns a test of whether the source still holds its record of that moment.

    A source that does not date its records is taken to be whole, unless it gave no events.
    """
    moments = cache(source.moments if isinstance(source, LineFile) else set[float])

    def holds(at: float | None) -> bool:
        return at in moments() if at is not None and moments() else events > 0

    return holds


_checkout_at = lru_cache(maxsize=1024)(git.checkout_at)


def _with_project(
    db: Database, agent: str, info: SessionInfo, exclude: Collection[str]
) -> tuple[SessionInfo, str | None]:
    """The session with any reason to skip it, and its project.

    The project is looked up now, because the folder may be deleted later.
    """
    checkout = _checkout_at(info.cwd) if info.cwd else None
    origin = (info.remote and from_remote(info.remote)) or (checkout.project if checkout else None)
    skip = info.skip or (
        info.cwd and reason_to_skip(agent, info.cwd, folders.home(), in_repository=bool(origin))
    )
    if not skip and is_excluded(info.cwd, origin, exclude):
        skip = EXCLUDED
    if checkout and not skip:
        places.add_checkout(db, checkout)
    return replace(info, skip=skip or None), origin
