"""Typed values from a database row. SQLite lets any column hold any type."""

from ._formats import Columns


def text_in(columns: Columns, name: str) -> str:
    value = columns.get(name)
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return value if isinstance(value, str) else ""


def number_in(columns: Columns, name: str) -> float | None:
    value = columns.get(name)
    return value if isinstance(value, int | float) and abs(value) < 2**50 else None
