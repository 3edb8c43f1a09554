"""Reading a session again from its transcript, since the store keeps only part of its text."""

from collections.abc import Iterator, Sequence

from rem_reflect.host import agents
from rem_reflect.host.sources import Home, Source, Unreadable
from rem_reflect.lessons import Session, SessionRecords
from rem_reflect.transcripts import Event, State

UNREADABLE = (OSError, Unreadable, ValueError, OverflowError, RecursionError, MemoryError)
"""What reading a source can raise."""


def transcripts_on_disk(
    homes: Sequence[Home], owner_senders: Sequence[str] = ()
) -> dict[tuple[str, str], Source]:
    """Every transcript, by agent and source name."""
    return {
        (s.agent, s.name): s for s in agents.find_sources(homes, owner_senders).sources if s.is_transcript
    }


def read_events(source: Source) -> Iterator[Event]:
    """The transcript's events from its start, with their whole text."""
    for reading in source.read(State(), whole=True):
        yield from reading.events


def read_records(source: Source, stored: Session, after_line: int = 0) -> SessionRecords:
    """The redacted records to show to a model. Iterating reads the file, and can raise one of `UNREADABLE`."""
    return SessionRecords(read_events(source), stored, after_line)
