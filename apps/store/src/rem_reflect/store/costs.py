"""What a lesson's mistakes cost, from the calls that followed them."""

from collections.abc import Iterable
from hashlib import blake2b

import msgspec
from msgspec.structs import asdict, astuple

from rem_reflect.lessons import MOST_CALLS_TO_A_FIX, Aftermath, Call, Cost, Evidence, total_cost
from rem_reflect.proposals import Proposal

from . import queue
from .database import Database
from .queries import beside

_SQL = beside(__file__)


def of(db: Database, lesson: Proposal) -> Cost | None:
    """The cost of the failed calls that are cited and still stored. None if none of them was fixed.

    It is counted only if the lesson or its sessions have changed since `refresh`.
    """
    saved = db.execute(_SQL["saved"], (lesson.id, _stamp(db, lesson))).fetchone()
    if saved is None:
        return _count(db, queue.evidence(db, lesson.id), lesson.signature.fix)
    return None if saved[0] is None else Cost(*saved)


def refresh(db: Database, lesson: Proposal, evidence: Iterable[Evidence]) -> Cost | None:
    """Counts the lesson's cost from all of its stored `evidence`, saves it and returns it."""
    cost = _count(db, evidence, lesson.signature.fix)
    figures = astuple(cost) if cost else (None, None, None, None)
    db.execute(_SQL["save"], (lesson.id, _stamp(db, lesson), *figures))
    return cost


def history_stamp(db: Database) -> list[object]:
    """Values that change when a source is read or moved, or its rows are deleted, as a cost then may."""
    return [*db.execute(_SQL["source_stamps"]), *db.execute(_SQL["session_changes"])]


def _stamp(db: Database, lesson: Proposal) -> str:
    # Not `fingerprints.of`, which would make every view look through the program's files.
    rows = db.execute(_SQL["counted_from"], {"id": lesson.id}).fetchall()
    return blake2b(msgspec.msgpack.encode([lesson.signature.fix, rows]), digest_size=8).hexdigest()


def _count(db: Database, evidence: Iterable[Evidence], fix: str) -> Cost | None:
    found = (_aftermath(db, cited) for cited in evidence if cited.speaker == "tool")
    aftermaths = [each for each in found if each]
    return total_cost(aftermaths, fix) if aftermaths else None


def _aftermath(db: Database, cited: Evidence) -> Aftermath | None:
    failed = db.execute(_SQL["failed"], asdict(cited)).fetchone()
    if failed is None:
        return None
    call_id, session, source, line = failed
    (prompt_line,) = db.execute(_SQL["next_prompt"], (session, source, line)).fetchone()
    later = (Call(*row) for row in db.execute(_SQL["calls"], (session, call_id, MOST_CALLS_TO_A_FIX + 1)))
    calls = tuple(call for call in later if prompt_line is None or call.line < prompt_line)
    responses = db.execute(_SQL["responses"], (session, calls[0].at, calls[-1].at))
    return Aftermath(session, calls, tuple((at, tokens) for at, tokens in responses))
