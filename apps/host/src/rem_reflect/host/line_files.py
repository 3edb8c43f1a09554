"""A source that is a file of lines, plain or compressed with zstd."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import blake2b
from typing import IO, Self

from msgspec import Struct
from msgspec.structs import replace

from rem_reflect import transcripts
from rem_reflect.transcripts import Format, Reading, State

from .sources import Unreadable

_PIECE = 1 << 20
LONGEST_LINE = 32 << 20
_HEAD = 1 << 16
_SAMPLE = 4096


class LineFile(Struct, frozen=True):
    agent: str
    format: Format
    name: str
    path: str
    size: int
    modified_ns: int
    is_transcript: bool = True
    is_slow: bool = False

    @classmethod
    def found(cls, agent: str, format: Format, path: str, status: os.stat_result, name: str = "") -> Self:
        return cls(agent, format, name or path, path, status.st_size, status.st_mtime_ns)

    @property
    def stamp(self) -> str:
        return f"{self.size} {self.modified_ns}"

    def age(self) -> tuple[float, float]:
        modified = self.modified_ns / 1e9
        with self._opened() as file:
            return transcripts.started_at(self.format, file.read(_HEAD)) or modified, modified

    def fingerprint(self, state: State) -> str:
        """Both ends of what was read: a rewrite that keeps them and the length between is not noticed."""
        if self.path.endswith(".zst"):
            return ""
        length = min(state.offset, _SAMPLE)
        with self._opened() as file:
            head = file.read(length)
            file.seek(state.offset - length)
            return blake2b(head + file.read(length), digest_size=12).hexdigest()

    def read(self, state: State, *, whole: bool = False) -> Iterator[Reading]:
        with self._opened() as file:
            if state.offset:
                file.seek(state.offset)
            left = b""
            while piece := file.read(_PIECE):
                rest = file.readline(LONGEST_LINE)
                skipped = _rest_of_line(file, rest) if len(rest) == LONGEST_LINE else 0
                data = b"".join((left, piece, b"" if skipped else rest))
                del rest
                reading = self._events(data, state, whole)
                left, state = data[reading.state.offset - state.offset :], reading.state
                if skipped:
                    offset, lines = state.offset + len(left) + skipped, state.lines + (not state.mid_line)
                    left, state = (
                        b"",
                        replace(state, offset=offset, lines=lines, bad=state.bad + 1, mid_line=False),
                    )
                yield Reading(reading.events, state)

    def _events(self, data: bytes, state: State, whole: bool) -> Reading:
        return transcripts.read(self.format, data, state, name=stem(self.path), whole=whole)

    @contextmanager
    def _opened(self) -> Iterator[IO[bytes]]:
        with open(self.path, "rb") as file:
            if not self.path.endswith(".zst"):
                yield file
                return
            import zstandard

            try:
                stream = zstandard.ZstdDecompressor().stream_reader(file, read_across_frames=True)
                yield io.BufferedReader(stream)
            except zstandard.ZstdError as error:
                raise Unreadable(str(error)) from error


def _rest_of_line(file: IO[bytes], begun: bytes) -> int:
    """Reads to the end of a line that is too long to hold, and gives its length from `begun` on."""
    length = len(begun)
    while not begun.endswith(b"\n") and (begun := file.readline(_PIECE)):
        length += len(begun)
    return length


def stem(path: str) -> str:
    return os.path.splitext(os.path.basename(path).removesuffix(".zst"))[0]
