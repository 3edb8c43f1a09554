"""What sessions showed about the lessons in force, and the history that it is read from."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from msgspec import Struct
from msgspec.structs import astuple

from rem_reflect.learn import Dossier
from rem_reflect.lessons import Call, Said, Session
from rem_reflect.receipts import CheckMet, Exposure, Intervention, Observation

from . import dates
from .database import Database
from .queries import beside

_SQL = beside(__file__)


class SessionHeader(Struct, frozen=True, gc=False):
    """A session, without its events."""

    row: int
    agent: str
    name: str
    parent: str | None
    project: str
    cwd: str
    unattended: int
    last_at: float
    stamp: str
    observed_stamp: str | None


class Row(Struct, frozen=True, gc=False):
    proposal: str
    session: SessionHeader
    root: str
    home: bool
    seen: Observation


def sessions(db: Database) -> list[SessionHeader]:
    """The sessions, without their events, newest first."""
    return [SessionHeader(*row) for row in db.execute(_SQL["sessions"])]


def load(db: Database, listed: SessionHeader) -> Session:
    which = (listed.row,)
    said = () if listed.unattended else tuple(Said(*row) for row in db.execute(_SQL["said"], which))
    calls = tuple(Call(*row) for row in db.execute(_SQL["calls"], which))
    return Session(listed.agent, listed.name, "", listed.cwd, said, calls, parent=listed.parent)


def skill_loads(db: Database) -> dict[int, dict[str, float]]:
    """By session row, when each skill was first loaded."""
    found = defaultdict[int, dict[str, float]](dict)
    for session, name, at in db.execute(_SQL["loads"]):
        found[session][name] = at
    return found


def save(db: Database, rows: Iterable[Row]) -> None:
    values = ((r.proposal, r.session.agent, r.session.name, r.root, r.home, *astuple(r.seen)) for r in rows)
    db.executemany(_SQL["save"], values)


def save_checks_met(db: Database, rows: Iterable[tuple[str, str, str, CheckMet]]) -> None:
    """Stores, for each (proposal, agent, session), what it showed about the lesson's check."""
    db.executemany(_SQL["save_check_met"], ((*key, *astuple(met)) for *key, met in rows))


def stamps(db: Database) -> dict[str, str]:
    return dict(db.execute(_SQL["stamps"]))


def mark(db: Database, observed: Iterable[SessionHeader], proposals: Mapping[str, str]) -> None:
    """Records which sessions and proposals have been observed. A proposal left out starts again later."""
    db.executemany(_SQL["mark_session"], ((each.agent, each.name, each.stamp) for each in observed))
    db.execute(_SQL["clear_stamps"])
    db.executemany(_SQL["mark_proposal"], proposals.items())
    db.execute(_SQL["add_quoted"])
    db.execute(_SQL["forget_skipped"])
    db.execute(_SQL["forget_skipped_checks"])


def first_quotes(db: Database) -> dict[str, float]:
    """For each lesson in force, the time of its oldest quote from a session that is still stored."""
    return dict(db.execute(_SQL["first_quotes"]))


def mark_read(db: Database, dossier: Dossier) -> None:
    """Records that a model looked through the dossier's sessions for repeats of the lessons that it lists."""
    places = [place for entry in dossier.entries for place in entry.occurrences if place.session]
    shared = {"known": json.dumps(dossier.known), "until": max((each.at for each in places), default=0.0)}
    read = {(each.agent, each.session) for each in places}
    db.executemany(_SQL["mark_read"], (shared | {"agent": agent, "session": name} for agent, name in read))


def exposures(
    db: Database, proposal_id: str, now: float, since: float, *, everywhere: bool
) -> list[Exposure]:
    """What each session, with its subagents, showed about this proposal and the check that it has had `since`."""
    believable = {"earliest": dates.EARLIEST, "latest": dates.latest(now)}
    rows = db.execute(
        _SQL["exposures"], {"id": proposal_id, "since": since, "everywhere": everywhere, **believable}
    )
    return [
        Exposure(
            at, until, repeated_at, bool(caught), worked_at, told_at, bool(withheld), quoted_at, read_until
        )
        for at, until, repeated_at, caught, worked_at, told_at, withheld, quoted_at, read_until in rows
    ]


def delivered(db: Database, proposal_id: str) -> int:
    return int(db.execute(_SQL["delivered"], (proposal_id,)).fetchone()[0])


def interventions(db: Database, proposal_id: str) -> list[Intervention]:
    """The stops, overrides and send-backs that hooks recorded for a lesson."""
    return [Intervention(*row) for row in db.execute(_SQL["interventions"], (proposal_id,))]


def check_counts(db: Database, proposal_id: str, now: float, since: float) -> tuple[int, int]:
    """The chances and breaks of a lesson's check, in the count that started at `since`."""
    chances, breaks = db.execute(_SQL["check_counts"], (proposal_id, since, dates.latest(now))).fetchone()
    return chances, breaks


def skill_at_fault(db: Database, proposal_id: str, since: float) -> str:
    """A skill that was loaded in most of the sessions that made the mistake, or an empty string."""
    row = db.execute(_SQL["skill_at_fault"], (proposal_id, since)).fetchone()
    return str(row[0]) if row else ""


def commands(db: Database, word: str) -> Iterator[tuple[str, str, Call]]:
    """The shell calls that hold `word`, each after its session's project and folder."""
    return ((project, cwd, Call(*row)) for project, cwd, *row in db.execute(_SQL["commands"], (word,)))
