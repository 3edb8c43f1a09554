"""Reading what is new in one source into the store."""

from functools import lru_cache

from msgspec import Struct

from rem_reflect import digest
from rem_reflect.host import git
from rem_reflect.host.sources import Source
from rem_reflect.projects import from_remote
from rem_reflect.store import cursors, places
from rem_reflect.store.database import Database
from rem_reflect.store.events import SourceWriter
from rem_reflect.transcripts import SessionInfo, State


class Gain(Struct, frozen=True):
    lines: int
    bad_lines: int


def ingest(db: Database, source: Source) -> Gain:
    """Call inside a transaction, so that the rows and the cursor commit together."""
    cursor = cursors.open_source(db, source.agent, source.name, source.path)
    resumes = bool(cursor.fingerprint) and source.fingerprint(cursor.state) == cursor.fingerprint
    start, events = (cursor.state, cursor.events) if resumes else (State(), 0)
    rewritten = not resumes and cursor.state.lines > 0
    writer = SourceWriter(
        db, source.agent, cursor.source, rewritten=rewritten, is_transcript=source.is_transcript
    )
    state = start
    for reading in source.read(start):
        writer.write(digest.keep(reading.events, writer.command), lambda info: _origin(db, info))
        state, events = reading.state, events + len(reading.events)
    writer.finish()
    cursors.save(db, cursors.Cursor(cursor.source, source.fingerprint(state), state, events), source.stamp)
    return Gain(state.lines - start.lines, state.bad - start.bad)


_checkout_at = lru_cache(maxsize=1024)(git.checkout_at)


def _origin(db: Database, info: SessionInfo) -> str | None:
    """Looked up while the folder may still be there."""
    checkout = _checkout_at(info.cwd) if info.cwd else None
    if checkout:
        places.add_checkout(db, checkout)
    return (info.remote and from_remote(info.remote)) or (checkout.project if checkout else None)
