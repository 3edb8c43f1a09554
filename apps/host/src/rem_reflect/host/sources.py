"""What a source of events is, whichever agent wrote it and however it is kept."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Protocol

from msgspec import Struct

from rem_reflect.transcripts import Reading, State


class Unreadable(Exception):
    """A source cannot be read; the message says why."""


class Source(Protocol):
    @property
    def agent(self) -> str: ...

    @property
    def name(self) -> str:
        """Its identity among the agent's sources, which survives a move."""

    @property
    def path(self) -> str: ...

    @property
    def stamp(self) -> str:
        """Changes whenever the source does."""

    @property
    def size(self) -> int: ...

    @property
    def is_transcript(self) -> bool:
        """False for a list of prompts from many sessions."""

    @property
    def is_slow(self) -> bool:
        """Reading it takes seconds, so it must not be read while the store is locked."""

    def age(self) -> tuple[float, float]:
        """Sorts a session before its forks."""

    def fingerprint(self, state: State) -> str:
        """Of what was read up to `state`. Empty where reading cannot resume."""

    def read(self, state: State, *, whole: bool = False) -> Iterator[Reading]:
        """What follows `state`, in pieces of bounded size."""


class Home(Struct, frozen=True):
    """A home folder to look in. The environment's overrides speak only of the owner's own."""

    path: Path
    is_own: bool = False

    def override(self, variable: str) -> Path | None:
        value = os.environ.get(variable) if self.is_own else None
        return Path(value).expanduser().absolute() if value else None


class Search(Struct):
    """What looking for sources came to."""

    sources: list[Source] = []
    looked: list[str] = []
    problems: list[str] = []

    def files(self, folder: Path, *suffixes: str) -> Iterator[tuple[str, os.stat_result]]:
        """The real path of each such file below `folder`. What cannot be listed becomes a problem."""
        self.looked.append(str(folder))
        waiting, visited = [str(folder)], set()
        while waiting:
            current = waiting.pop()
            try:
                if (real := os.path.realpath(current)) in visited:
                    continue
                visited.add(real)
                for entry in sorted(os.scandir(current), key=lambda entry: entry.name):
                    if entry.is_dir():
                        waiting.append(entry.path)
                    elif entry.name.endswith(suffixes) and entry.is_file():
                        yield os.path.join(real, entry.name), entry.stat()
            except (FileNotFoundError, NotADirectoryError):
                continue
            except OSError as error:
                self.problems.append(f"{current}: {error.strerror}")
