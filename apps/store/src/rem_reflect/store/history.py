"""Reading sessions back, one at a time, for drafting."""

import math
from collections import defaultdict
from collections.abc import Iterator

from rem_reflect.lessons import Call, Said, Session, Told

from . import dates
from .database import Database
from .queries import beside

_SQL = beside(__file__)


def projects(db: Database, since: float) -> list[str]:
    return [project for (project,) in db.execute(_SQL["projects"], (since,))]


def sessions(
    db: Database, project: str, since: float, until: float, *, replies: bool = False
) -> Iterator[Session]:
    """The project's sessions, oldest first. One whose rows come from two files appears twice.

    `replies` adds what the agent told the owner, and the options that the owner picked.
    """
    paths = dict(db.execute(_SQL["paths"]))
    for row, agent, name, cwd, automated, parent, last_at in db.execute(_SQL["sessions"], (project, since)):
        window = {"session": row, "at": last_at, "since": since, "until": until}
        said, calls, told = defaultdict(list), defaultdict(list), defaultdict(list)
        for prompt in db.execute(_SQL["said"], window | {"choices": replies}) if parent is None else ():
            said[prompt[0]].append(Said(*prompt[1:]))
        for call in db.execute(_SQL["calls"], window):
            calls[call[0]].append(Call(*call[1:]))
        for reply in db.execute(_SQL["replies"], window) if replies and parent is None else ():
            told[reply[0]].append(Told(*reply[1:]))
        for source in sorted(said.keys() | calls.keys() | told.keys()):
            events = tuple(said[source]), tuple(calls[source])
            yield Session(
                agent, name, paths[source], cwd, *events, bool(automated), parent, tuple(told[source])
            )


def stamps(db: Database, project: str, since: float, until: float) -> list[object]:
    """Values that change whenever what `sessions` gives does, and are far quicker to read."""
    return db.execute(_SQL["stamps"], {"project": project, "since": since, "until": until}).fetchall()


def texts(db: Database, agent: str, session: str, file: str) -> dict[tuple[str, int], list[str]]:
    """What can be quoted from a session, by speaker and line."""
    found = defaultdict(list)
    for speaker, line, text in db.execute(_SQL["texts"], {"agent": agent, "session": session, "file": file}):
        found[speaker, line].append(text)
    return found


def count_sessions(db: Database, since: float, until: float) -> tuple[int, int]:
    """How many sessions there are, and how many of them were active in the window."""
    total, recent = db.execute(_SQL["counts"], (since, until)).fetchone()
    return total, recent


def newest(db: Database, now: float = math.inf) -> float:
    """When the latest session ended, of those that are not dated ahead of `now`."""
    return float(db.execute(_SQL["newest"], (dates.latest(now),)).fetchone()[0] or 0)


def folders(db: Database, project: str) -> list[str]:
    """Where the project's sessions started, most recent first."""
    return [cwd for (cwd,) in db.execute(_SQL["folders"], (project,))]
