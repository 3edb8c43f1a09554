"""Applying today's redaction rules to the rows of the database, or of a backup of any age."""

import os
import shutil
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

import msgspec

from rem_reflect import recall
from rem_reflect.proposals import masked_again
from rem_reflect.redaction.stored import Masker

from . import masked_columns, memories, queue, search_index
from .database import Database, statements, transaction
from .queries import beside

_SQL = beside(__file__)


def is_used(db: Database) -> bool:
    """Whether anything has been stored yet."""
    return bool(db.execute(_SQL["is_used"]).fetchone()[0])


def mask_rows(db: Database, masker: Masker) -> int:
    """Masks every text and rebuilds the indexes, in the caller's transaction. Returns how many texts changed."""
    present = set(db.execute(_SQL["columns"]))
    if ("history_terms", "terms") in present:
        search_index.clear(db)

    def columns(listed: dict[str, str]) -> Iterator[tuple[str, str]]:
        named = ((table, column) for table, names in listed.items() for column in names.split())
        return (each for each in named if each in present)

    events = [(each, masker.by_rules) for each in columns(masked_columns.EVENTS)]
    events += [(each, masker.arguments) for each in columns(masked_columns.ARGUMENTS)]
    derived = [(each, masker.text) for each in columns(masked_columns.TEXTS)]
    derived += [(each, masker.document) for each in columns(masked_columns.DOCUMENTS)]
    changed = sum(_mask_column(db, *each, mask) for each, mask in events)
    # The masker reads everything before it writes, so that it knows each secret wherever that stands first.
    for table, column in [*columns(masked_columns.PROPOSALS), *(each for each, _ in derived)]:
        for (value,) in db.execute(_SQL["values"].format(table=table, column=column)):
            _masked(masker.document, value)
    changed += _mask_proposals(db, masker)
    changed += sum(_mask_column(db, *each, mask) for each, mask in derived)
    db.create_function("text_digest", 1, memories.text_digest)
    db.execute(_SQL["digests"])
    if ("memory_terms", "terms") in present:
        db.create_function("search_terms", 1, lambda text: " ".join(recall.search_terms(text)))
        for statement in statements(_SQL["indexes"]):
            db.execute(statement)
    return changed


def mask_backup(path: Path, masker: Masker) -> int:
    """Replaces a backup with a masked copy of the same age. Returns how many texts changed.

    It is never made afresh from the store, which may have lost what the backup holds.
    """
    draft, status = path.with_suffix(".draft"), path.stat()
    try:
        draft.touch(0o600)
        shutil.copyfile(path, draft)
        with closing(sqlite3.connect(draft, isolation_level=None)) as copy:
            copy.execute("PRAGMA journal_mode = OFF")
            with transaction(copy):
                changed = mask_rows(copy, masker)
            copy.execute("VACUUM")
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        os.utime(draft, ns=(status.st_atime_ns, status.st_mtime_ns))
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    return changed


def drop_old_bytes(db: Database) -> bool:
    """Rewrites the database and empties its log. Returns False if a reader still holds the old pages."""
    db.execute("VACUUM")
    (timeout_ms,) = db.execute("PRAGMA busy_timeout").fetchone()
    db.execute("PRAGMA busy_timeout = 2000")
    try:
        return not db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    finally:
        db.execute(f"PRAGMA busy_timeout = {timeout_ms}")


def _mask_column(db: Database, table: str, column: str, mask: Callable[[str], str]) -> int:
    db.create_function("masked", 1, partial(_masked, mask))
    return db.execute(_SQL["mask"].format(table=table, column=column)).rowcount


def _masked(mask: Callable[[str], str], value: str | bytes) -> str | bytes:
    if isinstance(value, bytes):
        return mask(value.decode(errors="surrogateescape")).encode(errors="surrogateescape")
    return mask(value)


def _mask_proposals(db: Database, masker: Masker) -> int:
    quotes, changed = defaultdict(list), 0
    for proposal_id, quote in db.execute(_SQL["quotes"]):
        quotes[proposal_id].append(quote)
    for proposal in queue.everything(db):
        if (masked := masked_again(proposal, quotes[proposal.id], masker.text)) != proposal:
            encoded = (msgspec.json.encode(each).decode() for each in (masked.signature, masked.detail))
            db.execute(_SQL["proposal"], (masked.trigger, masked.advice, masked.note, *encoded, masked.id))
            changed += 1
    return changed
