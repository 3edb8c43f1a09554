"""A second process that parses and redacts new files while this one writes to the store.

It only saves time: a file that it fails to deliver is read here. It uses nothing but pipes, so it ends when
this process does, even if this one is killed.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from queue import Queue
from threading import Thread
from typing import IO

import msgspec

from rem_reflect.host.line_files import LineFile
from rem_reflect.host.sources import Source

from .batches import Batch, all_batches

_MIN_TOTAL_BYTES = 32 << 20
# A file's batches cross the pipe together, at about a twentieth of its size.
_MAX_FILE_BYTES = 128 << 20
_FILES_AHEAD = 32
# Writing takes less time than parsing, so this process parses every sixth file itself.
_KEEP_EVERY = 6

Ahead = Callable[[Source], list[Batch] | None]


@contextmanager
def reading_ahead(sources: Sequence[Source]) -> Iterator[Ahead]:
    """Yields a function that returns a source's batches, or None if the caller must read it.

    Call it once for each of `sources`, in order.
    """
    files = [each for each in sources if isinstance(each, LineFile) and each.size <= _MAX_FILE_BYTES]
    if sum(file.size for file in files) < _MIN_TOTAL_BYTES or (os.cpu_count() or 1) < 2:
        yield lambda source: None
        return
    del files[::_KEEP_EVERY]
    # -P keeps the working folder, which may be anybody's repository, off the import path.
    command, pipe = [sys.executable, "-P", "-m", __name__], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as worker:
        frames: Queue[bytes] = Queue(_FILES_AHEAD)
        Thread(target=_exchange, args=(worker.stdin, worker.stdout, files, frames), daemon=True).start()
        expected, decode = set(map(id, files)), msgspec.msgpack.Decoder(list[Batch]).decode
        try:
            yield lambda source: decode(frame) if id(source) in expected and (frame := frames.get()) else None
        finally:
            worker.kill()


def _exchange(
    requests: IO[bytes], replies: IO[bytes], files: Sequence[LineFile], frames: Queue[bytes]
) -> None:
    with suppress(OSError, ValueError), requests:
        pickle.dump(files, requests)
    for _ in files:
        try:
            length = int.from_bytes(replies.read(8))
            frame = replies.read(length)
            frames.put(frame if len(frame) == length else b"")
        except (OSError, ValueError):
            frames.put(b"")


def _serve() -> None:
    for file in pickle.load(sys.stdin.buffer):
        frame = b""
        with suppress(Exception):
            frame = msgspec.msgpack.encode(all_batches(file))
        sys.stdout.buffer.write(len(frame).to_bytes(8) + frame)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()
