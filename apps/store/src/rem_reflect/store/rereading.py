"""Replacing a source's rows when it is read in a new way.

Rows that the new reading also gives keep their ids. Tombstones, verdicts and the record of what models were
sent are not touched.
"""

from typing import TypeAlias

from .database import Database
from .events import EVENT_TABLES
from .queries import beside

_SQL = beside(__file__)

Said: TypeAlias = dict[tuple[str, str, int], str]
"""The owner's words, by agent, session and line."""


def begin(db: Database, source: int) -> Said:
    """Returns the source's prompts as they stand, for `finish`, and forgets who else spoke in it."""
    db.execute(_SQL["forget_senders"], (source,))
    return _said(db, source)


def finish(db: Database, source: int, before: Said, seen: set[int]) -> None:
    """Deletes the rows whose keys were not `seen` again, and the undecided proposals that rested on them."""
    for table in EVENT_TABLES:
        rows = db.execute(_SQL["keys"].format(table=table), (source,)).fetchall()
        db.executemany(_SQL["delete"].format(table=table), [(row,) for row, key in rows if key not in seen])
    after = _said(db, source)
    for place, text in before.items():
        if after.get(place) != text:
            for (proposal,) in db.execute(_SQL["forget_quotes"], (*place, after.get(place, ""))).fetchall():
                _drop_if_unproven(db, proposal)


def _said(db: Database, source: int) -> Said:
    return {(agent, name, line): text for agent, name, line, text in db.execute(_SQL["said"], (source,))}


def _drop_if_unproven(db: Database, proposal: str) -> None:
    if db.execute(_SQL["drop_unproven"], (proposal,)).rowcount:
        for name in ("drop_memory_terms", "drop_retirements", "drop_memories", "drop_pages"):
            db.execute(_SQL[name], (proposal,))
