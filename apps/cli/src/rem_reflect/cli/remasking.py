"""Masking what a store already holds, once after each change to the redaction rules.

The mark is written last, so after a kill the next command does it all again.
"""

import html
import os
import re
import shutil
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock

from rem_reflect.host import hook_log
from rem_reflect.host.files import write_atomically
from rem_reflect.redaction.stored import Masker
from rem_reflect.store import backups, masking, masking_mark
from rem_reflect.store.database import Database, transaction

from . import terminal

# The page's policy holds a digest of its style, so that is matched and left alone.
_STYLE_OR_TEXT = re.compile(r"<style.*?</style>|(?<=>)(?P<text>[^<]+)", re.DOTALL)


def mask_again(store: Path, db: Database) -> None:
    """Masks the database, its backups and our files, and says so. Another command waits until it is done.

    It raises if the rows cannot be masked. If only a copy cannot, it warns, and the next command tries again.
    """
    with FileLock(store / "backups.lock", mode=0o600):
        if masking_mark.is_current(db):
            return
        if not (masking.is_used(db) or _backups(store) or _text_files(store)):
            _mark(db)
            return
        masker, obstacle = Masker(), ""
        unreadable = [path for path in _backups(store) if not _can_be_masked(path)]
        with transaction(db):
            changed = masking.mask_rows(db, masker)
            # Before the commit, since only the old rows tell which values in the copies are secrets.
            try:
                _mask_copies(store, masker, unreadable)
            except (OSError, sqlite3.Error) as error:
                obstacle = str(error)
        try:
            if not masking.drop_old_bytes(db):
                obstacle = "another program is reading the database"
        except sqlite3.OperationalError as error:
            obstacle = str(error)
        if obstacle:
            terminal.warn(
                f"rem-reflect: Old copies in the store may still hold secrets ({obstacle}). "
                "The next command tries again to mask them."
            )
            return
        _mark(db)
    said = f"rem-reflect: Masked the store again with this version's rules; {terminal.count(changed, 'text')} changed."
    if unreadable:
        said += (
            f" Delete what is too damaged to mask, once you do not need it: {', '.join(map(str, unreadable))}"
        )
    terminal.warn(said)


def _mark(db: Database) -> None:
    with transaction(db):
        masking_mark.mark_current(db)


def _backups(store: Path) -> list[Path]:
    folder = store / "backups"
    return [path for path in sorted(folder.glob("*.db")) if path.stat().st_size]


def _can_be_masked(backup: Path) -> bool:
    """Whether the file is sound and complete. A database that `restore` set aside may have a log beside it."""
    log = Path(f"{backup}-wal")
    return not (log.exists() and log.stat().st_size) and backups.is_sound(backup)


def _text_files(store: Path) -> list[Path]:
    paths = (*store.glob("reports/**/*"), *store.glob("sends/*"), store / hook_log.FILE_NAME)
    return [path for path in sorted(paths) if path.is_file() and not path.is_symlink()]


def _mask_copies(store: Path, masker: Masker, unreadable: list[Path]) -> None:
    for path in list(_unfinished_backups(store)):
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink()
    for path in _backups(store):
        if path not in unreadable:
            masking.mask_backup(path, masker)
    for path in _text_files(store):
        # A file that a killed pass left half written is removed when its target is written.
        if path.exists():
            _mask_file(path, masker)


def _unfinished_backups(store: Path) -> Iterator[Path]:
    """What a killed backup or `restore` left. Nothing else is writing them, since we hold their lock."""
    yield from store.glob("backups/*.draft")
    yield from store.glob("backups/*.draft-*")
    yield from store.glob("backups/tmp*/")


def _mask_file(path: Path, masker: Masker) -> None:
    """Keeps the file's time, by which it expires."""
    status, text = path.stat(), path.read_bytes().decode(errors="surrogateescape")
    if path.suffix == ".html":
        masked = _STYLE_OR_TEXT.sub(lambda found: _masked_markup(found, masker), text)
    elif path.suffix == ".jsonl":
        masked = "\n".join(map(masker.document, text.split("\n")))
    else:
        masked = masker.document(text)
    if masked != text:
        write_atomically(path, masked.encode(errors="surrogateescape"))
        os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


def _masked_markup(found: re.Match[str], masker: Masker) -> str:
    text = html.unescape(found["text"] or "")
    masked = masker.text(text)
    return found[0] if masked == text else html.escape(masked)
