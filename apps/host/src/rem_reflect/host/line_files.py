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

_CHUNK_BYTES = 1 << 20
LONGEST_LINE = 32 << 20
_HEAD_BYTES = 1 << 16
_FINGERPRINT_BYTES = 4096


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
            return transcripts.started_at(self.format, file.read(_HEAD_BYTES)) or modified, modified

    def fingerprint(self, state: State) -> str:
        """A hash of the first and last bytes that were read.

        A rewrite that keeps those, and the length between them, is not noticed.
        """
        if self.path.endswith(".zst"):
            return ""
        length = min(state.offset, _FINGERPRINT_BYTES)
        with self._opened() as file:
            head = file.read(length)
            file.seek(state.offset - length)
            return blake2b(head + file.read(length), digest_size=12).hexdigest()

    def read(self, state: State, *, whole: bool = False) -> Iterator[Reading]:
        with self._opened() as file:
            if state.offset:
                file.seek(state.offset)
            unread = b""
            while chunk := file.read(_CHUNK_BYTES):
                rest = file.readline(LONGEST_LINE)
                # In a file whose lines end in CR alone, `rest` holds many lines.
                is_overlong = len(rest) == LONGEST_LINE and b"\r{" not in rest
                skipped = _skip_rest_of_line(file, rest) if is_overlong else 0
                data = unread + chunk + (b"" if skipped else rest)
                del rest
                reading = self._events(data, state, whole)
                unread, state = data[reading.state.offset - state.offset :], reading.state
                if skipped:
                    state = replace(
                        state,
                        offset=state.offset + len(unread) + skipped,
                        lines=state.lines if state.mid_line else state.lines + 1,
                        bad=state.bad + 1,
                        mid_line=False,
                    )
                    unread = b""
                yield Reading(reading.events, state)

    def lines(self) -> Iterator[bytes]:
        """Each line as it is on disk, or empty if it is too long to read."""
        with self._opened() as file:
            while line := file.readline(LONGEST_LINE):
                if len(line) == LONGEST_LINE:
                    _skip_rest_of_line(file, line)
                    line = b""
                yield line

    def moments(self) -> set[float]:
        """When the records that the file holds were written."""
        return {at for line in self.lines() for at in transcripts.moments(line)}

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


def _skip_rest_of_line(file: IO[bytes], part: bytes) -> int:
    """Reads to the end of an overlong line. Returns the bytes skipped, including `part`, already read."""
    length = len(part)
    while not part.endswith(b"\n") and (part := file.readline(_CHUNK_BYTES)):
        length += len(part)
    return length


def stem(path: str) -> str:
    return os.path.splitext(os.path.basename(path).removesuffix(".zst"))[0]
