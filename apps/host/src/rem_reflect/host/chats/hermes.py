"""Whether a Hermes session is a direct chat, which its hooks are not told."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from .. import folders


def is_direct(session: str) -> bool:
    """True only if the database of the running profile says so."""
    home = os.environ.get("HERMES_HOME") or os.path.join(folders.home(), ".hermes")
    address = f"{Path(home, 'state.db').expanduser().absolute().as_uri()}?mode=ro"
    with suppress(sqlite3.Error), closing(sqlite3.connect(address, uri=True, timeout=0.2)) as db:
        row = db.execute("SELECT chat_type FROM sessions WHERE id = ?", (session,)).fetchone()
        return bool(row == ("dm",))
    return False
