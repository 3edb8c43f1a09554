"""Small named values that one run leaves for the next. All are stored as text."""

from typing import TypeVar

import msgspec

from .database import Database

_T = TypeVar("_T")

# A name that only one module uses is spelt in that module.
ARMED_AT = "armed at"
"""When `setup` last installed the daily schedule."""
DELIVERIES_IMPORTED = "deliveries imported"
"""When the hooks' delivery log was last copied into the database."""
SNO_USER_ID = "sno user id"
SNO_LOCAL_SETTINGS = "sno local settings"
"""The JSON settings that Sno's last reply asked this machine to use."""


def get(db: Database, name: str) -> str | None:
    row = db.execute("SELECT value FROM notes WHERE name = ?", (name,)).fetchone()
    return None if row is None else str(row[0])


def put(db: Database, name: str, value: str) -> None:
    db.execute("INSERT OR REPLACE INTO notes VALUES (?, ?)", (name, value))


def get_time(db: Database, name: str, default: float = 0.0) -> float:
    """Seconds since the epoch, or `default` if the note is not set."""
    return float(get(db, name) or default)


def put_time(db: Database, name: str, at: float) -> None:
    put(db, name, str(at))


def get_json(db: Database, name: str, value_type: type[_T]) -> _T:
    """The note decoded as `value_type`, or `value_type()` if it is not set."""
    text = get(db, name)
    return msgspec.json.decode(text, type=value_type) if text else value_type()


def put_json(db: Database, name: str, value: object) -> None:
    put(db, name, msgspec.json.encode(value).decode())
