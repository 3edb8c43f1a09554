"""Worker processes that parse and redact new files while this one writes to the store.

They only save time: a file that they fail to deliver is read here. They end when this process does, even if
it is killed.
"""

import gc
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from threading import Thread, active_count
from typing import TYPE_CHECKING

import msgspec

from rem_reflect.host.line_files import LineFile
from rem_reflect.host.sources import Source

from .batches import Batch, batches_from_start

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

# For less than this, starting the workers takes longer than they save.
_MIN_TOTAL_BYTES = 16 << 20
# A file's batches come back together, at up to a fifth of its size.
_MAX_FILE_BYTES = 128 << 20
_TASK_BYTES = 2 << 20
# Enough to keep the workers busy while this process commits.
_AHEAD_BYTES = 48 << 20
# Writing is about a quarter of the work, so more workers would only wait for it.
_MAX_WORKERS = 4
_WORKER_ENVIRONMENT = {
    # Keeps the working folder, which may be anybody's repository, off the import path.
    "PYTHONSAFEPATH": "1",
    # After a kill, Python would warn of the semaphores that it cleans up.
    "PYTHONWARNINGS": "ignore",
}
_BATCH = msgspec.msgpack.Decoder(Batch)

Ahead = Callable[[Source], Iterator[Batch] | None]
_Encoded = list[bytes] | None
"""A file's batches, or None if it could not be read."""


@contextmanager
def reading_ahead(sources: Sequence[Source]) -> Iterator[Ahead]:
    """Yields a function that returns a source's batches, or None if the caller must read it.

    Call it once for each of `sources`, in order.
    """
    files = [each for each in sources if isinstance(each, LineFile) and each.size <= _MAX_FILE_BYTES]
    workers = min(_cores(), _MAX_WORKERS)
    is_worth_it = workers > 1 and sum(file.size for file in files) >= _MIN_TOTAL_BYTES
    pool = _new_pool(workers) if is_worth_it else None
    if pool is None:
        yield lambda source: None
        return
    expected, results = set(map(id, files)), _in_order(pool, _tasks(files), workers)

    def ahead(source: Source) -> Iterator[Batch] | None:
        encoded = next(results, None) if id(source) in expected else None
        return None if encoded is None else map(_BATCH.decode, encoded)

    try:
        yield ahead
    finally:
        _close(pool)


def _cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _new_pool(workers: int) -> "Executor | None":
    """A pool, or None where the system offers no semaphores, as in some sandboxes."""
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    try:
        with _worker_environment():
            return ProcessPoolExecutor(workers, get_context(_start_method()), initializer=_follow_parent)
    except (OSError, NotImplementedError):
        return None


def _close(pool: "Executor") -> None:
    from multiprocessing import active_children

    pool.shutdown(cancel_futures=True)
    # A pool that could fork only some of its workers does not end those.
    for worker in active_children():
        worker.kill()
        worker.join()


def _start_method() -> str:
    """A fork need not load the program again, but it is safe only on Linux, and with no other thread."""
    return "fork" if sys.platform == "linux" and active_count() == 1 else "spawn"


@contextmanager
def _holding_ctrl_c() -> Iterator[None]:
    """Delays Ctrl-C until the block ends. A process that starts in it never gets one, except on Windows."""
    if sys.platform == "win32":
        yield
        return
    blocked = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, blocked)


@contextmanager
def _worker_environment() -> Iterator[None]:
    """Processes that start in this block get `_WORKER_ENVIRONMENT`."""
    before = {name: os.environ[name] for name in _WORKER_ENVIRONMENT if name in os.environ}
    os.environ.update(_WORKER_ENVIRONMENT)
    try:
        yield
    finally:
        for name in _WORKER_ENVIRONMENT:
            del os.environ[name]
        os.environ.update(before)


def _tasks(files: Sequence[LineFile]) -> Iterator[list[LineFile]]:
    """The files in order, with small ones grouped so that each task is worth sending."""
    task, size = [], 0
    for file in files:
        task.append(file)
        size += file.size
        if size >= _TASK_BYTES:
            yield task
            task, size = [], 0
    if task:
        yield task


def _in_order(pool: "Executor", tasks: Iterator[list[LineFile]], workers: int) -> Iterator[_Encoded]:
    """Yields each file's result, while the workers read a limited way ahead. It stops if the pool breaks."""
    from concurrent.futures import BrokenExecutor

    sent: deque[tuple[Future[list[_Encoded]], int]] = deque()
    with suppress(BrokenExecutor, OSError):
        for task in tasks:
            with _holding_ctrl_c(), _worker_environment():
                sent.append((pool.submit(_read_task, task), sum(file.size for file in task)))
            while len(sent) > workers and sum(size for _, size in sent) > _AHEAD_BYTES:
                yield from sent.popleft()[0].result()
        while sent:
            yield from sent.popleft()[0].result()


def _follow_parent() -> None:
    """Makes this worker end when its parent does."""
    from multiprocessing import parent_process

    def end_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    # A fork has copies of the parent's database objects. Collecting one as garbage would close it.
    gc.freeze()
    Thread(target=end_with_parent, daemon=True).start()


def _read_task(files: list[LineFile]) -> list[_Encoded]:
    return [_read_file(file) for file in files]


def _read_file(file: LineFile) -> _Encoded:
    # The parent meets the same error when it reads the file itself, and reports it.
    with suppress(Exception):
        return [msgspec.msgpack.encode(batch) for batch in batches_from_start(file)]
    return None
