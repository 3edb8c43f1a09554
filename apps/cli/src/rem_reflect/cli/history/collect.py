"""Reading new transcript lines into the store, and the lock that keeps two runs apart."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from rem_reflect.ingest.collecting import Collected, collect
from rem_reflect.store import reply_floor
from rem_reflect.store.database import Database

from .. import terminal
from ..context import Context
from ..refusal import Refused
from . import reflect_notices, stored_prompts


def collect_new(context: Context) -> Collected:
    reflect_notices.tell_once(context)
    if context.settings.keep_prompts == "all":
        _announce_replies(context.db)
    stored_prompts.follow_setting(context)
    with terminal.progress("Reading transcripts") as advance:
        return collect(context.db, context.homes, context.settings, advance)


def _announce_replies(db: Database) -> None:
    if not reply_floor.take_notice(db):
        return
    history = (
        "Your transcripts are read again to add them."
        if reply_floor.get(db) is None
        else "They are not added to your earlier history, since they might hold words that you purged."
    )
    terminal.warn(
        "This version also stores the agent's closing words in each turn, its questions with your answers, "
        f"and its plans, redacted and capped. {history} `rem-reflect purge` covers them."
    )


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
