"""Collects what is new from every agent.

A bad line, file or agent is reported, and the rest is still read.
"""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from msgspec import Struct

from rem_reflect.host.agents import find_sources
from rem_reflect.host.chat_sources import reader_of
from rem_reflect.host.settings import Settings
from rem_reflect.host.sources import Home, Source, Unreadable
from rem_reflect.projects import is_excluded
from rem_reflect.store import chat_senders, cursors, events, exclusions, imported_copies, notes
from rem_reflect.store.database import Database, savepoint, savepoints_in_memory, transaction

from .batches import Batch, batches_from_start
from .one_source import UNSETTLED, ingest
from .reading_ahead import reading_ahead
from .settling import settle_projects

# Committing after each file would take a fifth of the time. A long transaction blocks other commands.
_TRANSACTION_SECONDS = 1.0
# The pause between transactions. It is longer than a waiting writer's retry interval, so that it gets the lock.
_PAUSE_SECONDS = 0.015

Progress = Callable[[int, int], None]
"""Takes the bytes done and the bytes to do."""


class Collected(Struct):
    sources: int = 0
    read: int = 0
    lines: int = 0
    bad_lines: dict[str, int] = {}
    looked: list[str] = []
    problems: list[str] = []
    skipped: list[exclusions.Skipped] = []
    unattributed: chat_senders.Unattributed = chat_senders.Unattributed()


def collect(db: Database, homes: Sequence[Home], settings: Settings, progress: Progress) -> Collected:
    with transaction(db):
        exclusions.apply(db, settings.exclude)
    search, listed = find_sources(homes, settings.owner_senders), cursors.listed(db)
    search.sources = [each for each in search.sources if not is_excluded(each.path, None, settings.exclude)]
    collected = Collected(len(search.sources), looked=search.looked, problems=search.problems)
    changed = [s for s in search.sources if _has_changed(s, listed.get((s.agent, s.name)))]
    changed.sort(key=_reading_order)
    for source in changed:
        if source.is_slow:
            _read_slow(db, source, settings, collected)
    changed = [source for source in changed if not source.is_slow]
    new = [source for source in changed if (source.agent, source.name) not in listed]
    with reading_ahead(new) as ahead, savepoints_in_memory(db):
        _in_transactions(
            db, changed, lambda each: _read(db, each, settings, ahead(each), collected), progress
        )
    present = {(source.agent, source.name) for source in search.sources}
    with transaction(db):
        cursors.mark_gone(db, [row.id for key, row in listed.items() if key not in present and not row.gone])
        unsettled = notes.get(db, UNSETTLED) == "yes"
        if unsettled:
            events.drop_history_copies(db)
            imported_copies.drop(db)
            notes.put(db, UNSETTLED, "no")
        settle_projects(db, settings.projects, reinfer=unsettled)
        # Again, for sessions whose project has only just been inferred.
        exclusions.apply(db, settings.exclude)
    collected.skipped = exclusions.skipped(db)
    collected.unattributed = chat_senders.unattributed(db)
    return collected


def _has_changed(source: Source, known: cursors.Listed | None) -> bool:
    if known is None or known.gone:
        return True
    return (known.stamp, known.path, known.reader) != (source.stamp, source.path, reader_of(source))


def _reading_order(source: Source) -> tuple[bool, tuple[float, float], str]:
    """A sort key that puts parents before forks. Copied history is credited to the source read first."""
    try:
        return not source.is_transcript, source.age(), source.name
    except (OSError, Unreadable):
        return True, (0.0, 0.0), source.name


def _in_transactions(
    db: Database, sources: Sequence[Source], read: Callable[[Source], None], progress: Progress
) -> None:
    waiting, done, total = deque(sources), 0, sum(source.size for source in sources)
    while waiting:
        deadline = time.monotonic() + _TRANSACTION_SECONDS
        with transaction(db):
            while waiting and time.monotonic() < deadline:
                done += waiting[0].size
                read(waiting.popleft())
                progress(done, total)
        if waiting:
            time.sleep(_PAUSE_SECONDS)


def _read(
    db: Database, source: Source, settings: Settings, ahead: Iterable[Batch] | None, collected: Collected
) -> None:
    with _reporting_errors(source, collected), savepoint(db):
        counts = ingest(db, source, settings.exclude, ahead=ahead, keep_prompts=settings.keep_prompts)
        collected.read += 1
        collected.lines += counts.lines
        if counts.bad_lines:
            collected.bad_lines[source.path] = collected.bad_lines.get(source.path, 0) + counts.bad_lines


def _read_slow(db: Database, source: Source, settings: Settings, collected: Collected) -> None:
    """Reads the whole source first, and only then takes the write lock to store it."""
    with _reporting_errors(source, collected):
        already_read = list(batches_from_start(source))
        with transaction(db):
            _read(db, source, settings, already_read, collected)


@contextmanager
def _reporting_errors(source: Source, collected: Collected) -> Iterator[None]:
    try:
        yield
    except (OSError, Unreadable, ValueError, OverflowError, RecursionError, MemoryError) as error:
        collected.problems.append(
            f"{source.path}: {getattr(error, 'strerror', None) or str(error) or 'out of memory'}"
        )
