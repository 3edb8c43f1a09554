"""Turning a source into what will be stored, a piece at a time."""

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
    for reading in source.read(start):
        yield Batch(digest.keep(reading.events, earlier_command), reading.state, len(reading.events))
