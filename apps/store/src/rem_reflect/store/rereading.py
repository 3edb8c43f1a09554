"""Replacing a source's rows when it is read in a new way.

Rows that the new reading also gives keep their ids. So do rows whose records the source has lost.
Tombstones, verdicts and the record of what models were sent are not touched.
"""

import json
from collections import defaultdict
from collections.abc import Callable
from typing import TypeAlias

from .database import Database
from .events import EVENT_TABLES
from .queries import beside

_SQL = beside(__file__)

Place: TypeAlias = tuple[str, str, int]
"""An agent, a session and a line."""
Said: TypeAlias = dict[Place, list[int]]
"""The keys of the prompts at each place."""


def begin(db: Database, source: int) -> Said:
    """Returns the source's prompts as they stand, for `finish`, and forgets who else spoke in it."""
    said: Said = defaultdict(list)
    for agent, session, line, key, _ in db.execute(_SQL["said"], (source,)):
        said[agent, session, line].append(key)
    db.execute(_SQL["forget_senders"], (source,))
    return said


def forget_automated(db: Database, source: int, session: str) -> None:
    """Lets the new reading say afresh whether a script drove the source's session of that name."""
    db.execute(_SQL["forget_automated"], (source, session))


def finish(
    db: Database,
    source: int,
    before: Said,
    sessions: set[str],
    seen: set[int],
    holds_record: Callable[[float | None], bool],
) -> None:
    """Deletes the rows whose keys were not `seen` again, and the undecided proposals that rested on them.

    `sessions` names those that the new reading described. `holds_record` says whether the source still has
    the record of a moment. If not, its row stays.
    """
    scope = {"source": source, "sessions": json.dumps(sorted(sessions))}
    for table in EVENT_TABLES:
        rows = db.execute(_SQL["keys"].format(table=table), scope).fetchall()
        stale = [(row,) for row, key, at in rows if key not in seen and holds_record(at)]
        db.executemany(_SQL["delete"].format(table=table), stale)
    after: Said = defaultdict(list)
    words: dict[int, str] = {}
    for agent, session, line, key, text in db.execute(_SQL["said"], (source,)):
        after[agent, session, line].append(key)
        words[key] = text
    spoken_in = {(agent, session) for agent, session, _ in before}
    quoted = {place for session in spoken_in for place in db.execute(_SQL["quoted_lines"], session)}
    for place in quoted & before.keys():
        # A prompt may have moved to another line, or have a new key on the same one.
        text = "\n".join(words.get(key, "") for key in before[place] + after[place])
        for (proposal,) in db.execute(_SQL["forget_quotes"], (*place, text)).fetchall():
            _drop_if_unproven(db, proposal)


def _drop_if_unproven(db: Database, proposal: str) -> None:
    if db.execute(_SQL["drop_unproven"], (proposal,)).rowcount:
        for name in ("drop_memory_terms", "drop_retirements", "drop_memories", "drop_pages"):
            db.execute(_SQL[name], (proposal,))
