"""SQLite for the hooks: the same objects that `sqlite3` offers, without its adapters for dates.

Those load `datetime`, which takes a twentieth of a hook's time. The store keeps its times as numbers.
"""

from _sqlite3 import Connection, connect
from _sqlite3 import Error as SqliteError

__all__ = ["Connection", "SqliteError", "connect"]
