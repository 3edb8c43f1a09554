"""Reading new transcript lines into the store, and the lock that keeps two runs apart."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from rem_reflect.ingest.collecting import Collected, collect

from .. import terminal
from ..context import Context
from ..refusal import Refused


def collect_new(context: Context) -> Collected:
    with terminal.progress("Reading transcripts") as advance:
        return collect(context.db, context.homes, context.settings, advance)


@contextmanager
def run_lock(store: Path) -> Iterator[bool]:
    """Yields whether the lock was taken. The system releases it if the process dies."""
    store.mkdir(mode=0o700, parents=True, exist_ok=True)
    lock = FileLock(store / "reflect.lock", timeout=0, mode=0o600)
    try:
        lock.acquire()
    except Timeout:
        yield False
        return
    try:
        yield True
    finally:
        lock.release()


@contextmanager
def no_run_going(store: Path) -> Iterator[None]:
    """Hold the run lock, or raise `Refused` if a run has it."""
    with run_lock(store) as held:
        if not held:
            raise Refused("A run is in progress. Try again when it has finished.")
        yield
