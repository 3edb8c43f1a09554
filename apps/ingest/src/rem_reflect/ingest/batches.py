"""Turns a source into batches of rows for the store."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from rem_reflect import digest
from rem_reflect.host.sources import Source
from rem_reflect.transcripts import State


class Batch(Struct, frozen=True):
    kept: digest.Kept
    state: State
    events: int


def batches(source: Source, start: State, earlier_command: Callable[[str], str]) -> Iterator[Batch]:
    """Yields the batches after `start`. `earlier_command` looks up the command of a call by its key."""
    for reading in source.read(start):
        yield Batch(digest.keep(reading.events, earlier_command), reading.state, len(reading.events))


def batches_from_start(source: Source) -> Iterator[Batch]:
    """Yields the whole source, read without the store."""
    commands: dict[str, str] = {}
    for batch in batches(source, State(), lambda key: commands.get(key, "")):
        commands.update((key, call.target) for key, call in batch.kept.calls.items() if call.kind == "shell")
        yield batch
