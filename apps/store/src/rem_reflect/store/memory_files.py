"""Changes to an agent's own memory files. A write through the shell leaves no path in a transcript."""

import json
from collections.abc import Mapping

from .database import Database
from .queries import beside

_SQL = beside(__file__)


def note(db: Database, folder: str, files: Mapping[str, str], agent: str, session: str, at: float) -> None:
    """Records how `files`, a stamp for each path, differ from last time. The first call records no change."""
    row = db.execute(_SQL["snapshot"], (folder,)).fetchone()
    before = json.loads(row[0]) if row else files
    for path in sorted(before.keys() | files.keys()):
        if before.get(path) != files.get(path):
            change = "created" if path not in before else "modified" if path in files else "deleted"
            db.execute(_SQL["change"], (agent, session, at, change, path))
    if row is None or before != files:
        db.execute(_SQL["save"], (folder, json.dumps(files)))
