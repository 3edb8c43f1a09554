"""Which redaction rules a store was last masked with. Hooks import this.

The mark is kept twice, because `restore` joins two backups of different ages: a note travels with the
decisions, and SQLite's `application_id` with the whole store.
"""

from .bare_sqlite import Connection

RULES_VERSION = 860947395
"""A checksum of the redaction package, never 0. A test fails until it follows a change to that package."""
_NOTE = "masked with"


def is_current(db: Connection) -> bool:
    marks = db.execute(
        "SELECT application_id, CAST(value AS INTEGER) FROM pragma_application_id, notes WHERE name = ?",
        (_NOTE,),
    ).fetchone()
    return marks is not None and marks[0] == marks[1] == RULES_VERSION


def mark_current(db: Connection) -> None:
    db.execute("INSERT OR REPLACE INTO notes VALUES (?, ?)", (_NOTE, str(RULES_VERSION)))
    db.execute(f"PRAGMA application_id = {RULES_VERSION}")
