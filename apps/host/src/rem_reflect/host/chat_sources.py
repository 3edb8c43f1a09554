"""A source in which other people may speak, read with the list of the owner's sender ids."""

from collections.abc import Iterator
from hashlib import blake2b

from msgspec import Struct

from rem_reflect.agents import AGENTS
from rem_reflect.transcripts import Reading, State, attributed

from .sources import Source


class ChatSource(Struct, frozen=True):
    inner: Source
    owners: frozenset[str]

    @property
    def agent(self) -> str:
        return self.inner.agent

    @property
    def name(self) -> str:
        return self.inner.name

    @property
    def path(self) -> str:
        return self.inner.path

    @property
    def stamp(self) -> str:
        return self.inner.stamp

    @property
    def size(self) -> int:
        return self.inner.size

    @property
    def is_transcript(self) -> bool:
        return self.inner.is_transcript

    @property
    def is_slow(self) -> bool:
        return self.inner.is_slow

    def age(self) -> tuple[float, float]:
        return self.inner.age()

    def fingerprint(self, state: State) -> str:
        return self.inner.fingerprint(state)

    def read(self, state: State, *, whole: bool = False) -> Iterator[Reading]:
        for reading in self.inner.read(state, whole=whole):
            yield Reading([attributed(event, self.owners) for event in reading.events], reading.state)


def reader_of(source: Source) -> str:
    """Names the way that the source is read: its reader's version, and who counts as the owner."""
    version = str(AGENTS[source.agent].reader_version)
    if isinstance(source, ChatSource) and source.owners:
        return f"{version} {blake2b(ascii(sorted(source.owners)).encode(), digest_size=8).hexdigest()}"
    return version
