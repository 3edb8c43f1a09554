"""Whether a Hermes session is a direct chat, and whom a subagent works for. Its hooks are told neither."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from .. import folders

_MAX_DEPTH = 16


def is_direct(session: str) -> bool:
    """True only if the database of the running profile says so."""
    with suppress(sqlite3.Error), closing(_connect()) as db:
        row = db.execute("SELECT chat_type FROM sessions WHERE id = ?", (session,)).fetchone()
        return bool(row == ("dm",))
    return False


def main_session(subagent: str) -> tuple[str, str, str] | None:
    """The id, platform and sender of the nearest session above `subagent` that is no subagent."""
    query = "SELECT parent_session_id, source, coalesce(user_id, '') FROM sessions WHERE id = ?"
    session = subagent
    with suppress(sqlite3.Error), closing(_connect()) as db:
        for _ in range(_MAX_DEPTH):
            if not (row := db.execute(query, (session,)).fetchone()):
                break
            parent, platform, sender = row
            # The first row is known for a subagent's, though it may carry the source of its parent.
            if session != subagent and platform != "subagent":
                return session, platform, str(sender)
            session = parent
    return None


def _connect() -> sqlite3.Connection:
    home = os.environ.get("HERMES_HOME") or os.path.join(folders.home(), ".hermes")
    address = f"{Path(home, 'state.db').expanduser().absolute().as_uri()}?mode=ro"
    return sqlite3.connect(address, uri=True, timeout=0.2)
