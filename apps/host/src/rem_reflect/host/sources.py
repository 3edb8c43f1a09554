"""A source is a transcript in any storage: a file, or a session in a database."""

import errno
import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from msgspec import Struct

if TYPE_CHECKING:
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
        """(start time, last change), by which a session sorts before its forks."""

    def fingerprint(self, state: "State") -> str:
        """Changes if what was read up to `state` has changed. Empty if reading cannot resume."""

    def read(self, state: "State", *, whole: bool = False) -> Iterator["Reading"]:
        """Yields the events after `state`, in chunks of bounded size."""


class Home(Struct, frozen=True):
    """A home folder to search. Environment variables apply only to the owner's own."""

    path: Path
    is_own: bool = False

    def override(self, variable: str) -> Path | None:
        value = os.environ.get(variable) if self.is_own else None
        return Path(value).expanduser().absolute() if value else None


class Search(Struct):
    """The sources found, the places searched, and the problems met."""

    sources: list[Source] = []
    looked: list[str] = []
    problems: list[str] = []
    owners: dict[str, list[str]] = {}
    """The sender ids that an agent's own settings give as the owner's, by agent."""

    def files(self, folder: Path, *suffixes: str) -> Iterator[tuple[str, os.stat_result]]:
        """Yields the real path and status of each file below `folder` that has one of the suffixes.

        A folder or file that cannot be reached is added to `problems`, and the rest are still found.
        """
        self.looked.append(str(folder))
        waiting, visited = [(str(folder), "")], set()
        while waiting:
            current, known_real = waiting.pop()
            try:
                if (real := known_real or os.path.realpath(current)) in visited:
                    continue
                visited.add(real)
                entries = sorted(os.scandir(current), key=lambda entry: entry.name)
            except OSError as error:
                self._report(current, error)
                continue
            for entry in entries:
                try:
                    if entry.is_dir():
                        # Resolving a path asks about each of its parts. A Windows junction is no symlink.
                        may_lead_away = entry.is_symlink() or os.name == "nt"
                        waiting.append((entry.path, "" if may_lead_away else os.path.join(real, entry.name)))
                    elif entry.name.endswith(suffixes) and entry.is_file():
                        yield os.path.join(real, entry.name), entry.stat()
                except OSError as error:
                    self._report(entry.path, error)

    def _report(self, path: str, error: OSError) -> None:
        """Adds a problem, unless the path leads nowhere and so hides nothing."""
        if error.errno not in (errno.ENOENT, errno.ENOTDIR, errno.ELOOP):
            self.problems.append(f"{path}: {error.strerror}")
