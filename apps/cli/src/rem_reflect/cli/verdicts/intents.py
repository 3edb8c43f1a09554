"""Records what a verdict will do outside the store before it is done, and clears up after one that failed.

An intent is a file, written while its verdict holds the database's write lock. So whoever holds that lock and
finds an intent knows that its verdict has ended, saved or not.
"""

import sqlite3
import stat
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from uuid import uuid4

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rem_reflect import proposals
from rem_reflect.host import files
from rem_reflect.host.files import Rewrite
from rem_reflect.host.folders import INTENTS
from rem_reflect.proposals import Decision, IntendedWrite, Intent
from rem_reflect.store import database, notes, queue
from rem_reflect.store.database import Database, StoreError, transaction

from .. import terminal
from ..context import Context
from ..refusal import Refused


class _Record(Struct):
    """The intent of the verdict that is being given. Its file exists from the first write or command on."""

    context: Context
    path: Path
    intent: Intent | None = None


_current: ContextVar[_Record] = ContextVar("intent")


@contextmanager
def verdict_transaction(context: Context) -> Iterator[None]:
    """A durable transaction that also takes back what `rewrite` wrote, unless it commits."""
    record = _Record(context, context.store / INTENTS / f"{uuid4().hex}.json")
    token = _current.set(record)
    try:
        with transaction(context.db, durable=True):
            settle(context, context.db)
            yield
    except BaseException:
        with suppress(OSError, sqlite3.Error):
            if record.path.exists():
                with transaction(context.db):
                    settle(context, context.db, own=record.path)
        raise
    finally:
        _current.reset(token)
    if record.intent:
        with suppress(OSError):
            _finish(context, record.path, record.intent)


def begin(decision: Decision) -> None:
    """Names the verdict whose effect follows. Refuses while an earlier one is still in the owner's files."""
    record = _current.get()
    for path, intent in _leftovers(record.context):
        if intent.proposal == decision.proposal:
            raise Refused(
                f"An interrupted verdict on {intent.proposal} must be taken back first. "
                f"Make its files writable, or delete {path} to keep them as they are."
            )
    # Verdicts of one transaction are saved or lost together, so the first one's intent holds all their writes.
    if record.intent is None:
        earlier = queue.decisions(record.context.db, decision.proposal)
        record.intent = Intent(decision.proposal, decision.at, len(earlier))


def begin_without_verdict(name: str) -> None:
    """Names a change that is in no verdict's log. A note, saved with it, shows that it was completed."""
    record = _current.get()
    record.intent = Intent(name, record.context.now, earlier_verdicts=0)
    notes.put_time(record.context.db, f"completed {name}", record.intent.at)


def rewrite(rewrites: Sequence[Rewrite]) -> None:
    """Changes the owner's files as part of the current verdict."""
    if rewrites:
        _extend(writes=tuple(map(_intended, rewrites)))
        files.rewrite_together(rewrites)


def may_have_run(context: Context, proposal_id: str, command: str) -> bool:
    """Whether a verdict on the proposal started this command and was never saved."""
    return _start_mark(context, _command_key(proposal_id, command)).exists()


@contextmanager
def running(context: Context, proposal_id: str, command: str) -> Iterator[None]:
    """Marks the command as started, until the current verdict is saved or the command reports a failure."""
    key = _command_key(proposal_id, command)
    _extend(commands=(key,))
    files.write_atomically(_start_mark(context, key), b"")
    try:
        yield
    except Exception:
        _start_mark(context, key).unlink(missing_ok=True)
        raise


def settle_if_idle(context: Context) -> None:
    """Settles leftover intents, unless the store is busy or cannot be written. It never waits."""
    with (
        suppress(OSError, sqlite3.Error, StoreError),
        closing(database.connect(str(context.store), migrate=False, wait=0)) as db,
        transaction(db),
    ):
        settle(context, db)


def settle(context: Context, db: Database, own: Path | None = None) -> None:
    """Finishes or rolls back each leftover intent. The caller holds the write lock.

    One that cannot be rolled back gives a warning, and stays for the next command.
    """
    for path, intent in _leftovers(context):
        try:
            is_completed = notes.get(db, f"completed {intent.proposal}") == str(intent.at)
            if is_completed or proposals.was_saved(intent, queue.decisions(db, intent.proposal)):
                _finish(context, path, intent)
                continue
            for write in reversed(intent.writes):
                _roll_back(context, write)
            path.unlink(missing_ok=True)
        except OSError as error:
            terminal.warn(f"An interrupted verdict on {intent.proposal} cannot be taken back yet ({error}).")
            continue
        if intent.commands:
            terminal.warn(f"A verdict on {intent.proposal} was not saved, but its command may have run.")
        elif path != own:
            terminal.warn(f"A verdict on {intent.proposal} was interrupted, and does not count.")
    for unfinished in (context.store / INTENTS).glob(".*.tmp"):
        unfinished.unlink(missing_ok=True)


def purge(context: Context, holds_purged_text: Callable[[str], bool], proposal_ids: set[str]) -> None:
    """Deletes the intents that could not be settled and hold something that is being purged."""
    for path, intent in _leftovers(context):
        contents = (content or b"" for write in intent.writes for content in (write.before, write.after))
        if intent.proposal in proposal_ids or any(holds_purged_text(files.decoded(c)) for c in contents):
            path.unlink(missing_ok=True)


def _extend(writes: tuple[IntendedWrite, ...] = (), commands: tuple[str, ...] = ()) -> None:
    record = _current.get()
    if (intent := record.intent) is None:
        raise RuntimeError("An effect ran before its verdict began.")
    record.intent = replace(intent, writes=intent.writes + writes, commands=intent.commands + commands)
    files.write_atomically(record.path, msgspec.json.encode(record.intent))


def _intended(rewrite: Rewrite) -> IntendedWrite:
    path = rewrite.path.absolute()
    new_folders = tuple(str(folder) for folder in path.parents if not folder.exists())
    write = IntendedWrite(str(path), rewrite.before, rewrite.after, new_folders=new_folders)
    return replace(write, mode=stat.S_IMODE(path.stat().st_mode)) if path.exists() else write


def _leftovers(context: Context) -> Iterator[tuple[Path, Intent]]:
    for path in sorted((context.store / INTENTS).glob("*.json")):
        # A verdict deletes its own intent after it has given up the lock.
        if (content := files.read_if_present(path)) is None:
            continue
        try:
            yield path, msgspec.json.decode(content, type=Intent)
        except msgspec.DecodeError:
            terminal.warn(f"{path} is damaged, so its verdict cannot be taken back. Delete it.")


def _finish(context: Context, path: Path, intent: Intent) -> None:
    for key in intent.commands:
        _start_mark(context, key).unlink(missing_ok=True)
    path.unlink(missing_ok=True)


def _roll_back(context: Context, write: IntendedWrite) -> None:
    path = Path(write.path)
    now = files.read_if_present(path)
    wanted = proposals.rolled_back(write, now)
    if wanted == now:
        if now != write.before:
            terminal.warn(f"You have edited {path}, so it stays as it is. Copies are in {context.backups}.")
    elif files.is_read_only(path):
        raise PermissionError(f"{path} is read-only")
    elif wanted is None:
        # The write went through any symbolic link, and the link itself is the owner's.
        path.resolve().unlink()
    else:
        files.write_atomically(path, wanted, new_mode=write.mode)
    with suppress(OSError):
        files.remove_stale_temporaries(path.resolve())
    for folder in write.new_folders:
        with suppress(OSError):
            Path(folder).rmdir()


def _command_key(proposal_id: str, command: str) -> str:
    return files.digest(msgspec.json.encode([proposal_id, command]))


def _start_mark(context: Context, key: str) -> Path:
    return context.store / "started" / key
