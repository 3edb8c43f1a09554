"""Which redaction rules a store was last masked with. Hooks import this.

The mark is kept twice, because `restore` joins two backups of different ages: a note travels with the
decisions, and SQLite's `application_id` with the whole store.
"""

import os
import sqlite3
from binascii import crc32

from rem_reflect import redaction

_NOTE = "masked with"


def rules_version() -> int:
    """A checksum of the redaction package, so that no change to a rule can go unmarked. It is never 0."""
    folder, checksum = os.path.dirname(redaction.__file__), 0
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if name != "__pycache__")
        for name in sorted(names):
            with open(os.path.join(parent, name), "rb") as file:
                checksum = crc32(file.read(), checksum)
    return checksum >> 1 or 1


def is_current(db: sqlite3.Connection) -> bool:
    marks = db.execute(
        "SELECT application_id, CAST(value AS INTEGER) FROM pragma_application_id, notes WHERE name = ?",
        (_NOTE,),
    ).fetchone()
    return marks is not None and marks[0] == marks[1] == rules_version()


def mark_current(db: sqlite3.Connection) -> None:
    version = rules_version()
    db.execute("INSERT OR REPLACE INTO notes VALUES (?, ?)", (_NOTE, str(version)))
    db.execute(f"PRAGMA application_id = {version}")
