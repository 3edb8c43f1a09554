"""The queue of requests for Sno, and what a request says about the store."""

from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from rem_reflect.projects import EXCLUDED

from .database import Database
from .queries import beside
from .versions import UnsentPart

_SQL = beside(__file__)


class Upload(Struct, frozen=True):
    id: str
    created_at: float
    state: str = "queued"
    tries: int = 0
    reason: str = ""
    excluded: str = "[]"


def add(db: Database, upload: Upload, request: bytes, places: bytes) -> None:
    db.execute(_SQL["add"], asdict(upload) | {"request": request, "places": places})


def unfinished(db: Database) -> list[Upload]:
    """The uploads that have not ended, oldest first."""
    return [Upload(*row) for row in db.execute(_SQL["open"])]


def is_taken(db: Database, run_id: str) -> bool:
    return db.execute(_SQL["taken"], (run_id,)).fetchone() is not None


def content(db: Database, run_id: str) -> tuple[bytes, bytes, bytes | None]:
    """The request, its places and the response."""
    request, places, response = db.execute(_SQL["content"], (run_id,)).fetchone()
    return request, places, response


def fail(db: Database, run_id: str, reason: str, *, counts: bool = True) -> None:
    db.execute(_SQL["fail"], (counts, reason, run_id))


def answer(db: Database, run_id: str, response: bytes) -> None:
    db.execute(_SQL["answer"], (response, run_id))


def end(
    db: Database, run_id: str, how: Literal["applied", "replaced", "withdrawn", "abandoned"], at: float
) -> None:
    db.execute(_SQL["end"], (how, at, run_id))


def abandoned(db: Database, since: float) -> list[tuple[str, str]]:
    """The run id and the reason of each upload that was given up."""
    return db.execute(_SQL["abandoned"], (since,)).fetchall()


def mark_untimed(db: Database) -> None:
    db.execute(_SQL["mark_untimed"])


def withheld_through(db: Database, version: UnsentPart, floor: float) -> int:
    """The last source line that was written by the time `floor`."""
    return int(db.execute(_SQL["withheld_through"], asdict(version) | {"floor": floor}).fetchone()[0])


def written_through(db: Database, agent: str, session: str) -> int:
    """The last source line that the local writer was asked about."""
    return int(db.execute(_SQL["written_through"], (agent, session)).fetchone()[0])


def earlier(db: Database, version: UnsentPart) -> tuple[int, int]:
    """How many prompts came before this part, and how many calls the whole session made."""
    prompts, calls = db.execute(_SQL["earlier"], asdict(version)).fetchone()
    return prompts, calls


def is_kept(db: Database, agent: str, session: str) -> bool:
    return db.execute(_SQL["kept"], (agent, session)).fetchone() is not None


def usage(db: Database, agent: str, session: str, since: float) -> list[tuple[str, bool]]:
    """Each lesson that the session got, with whether it was read in full."""
    return db.execute(_SQL["usage"], (agent, session, since)).fetchall()


def excluded_projects(db: Database) -> set[str]:
    return {project for (project,) in db.execute(_SQL["excluded_projects"], (EXCLUDED,)) if project}


def citing_skipped_sessions(db: Database) -> set[str]:
    return {proposal for (proposal,) in db.execute(_SQL["skipped_evidence"])}


def pages(db: Database, since: float) -> list[tuple[str, dict[str, Any]]]:
    """The pages written since then, each with its agent."""
    return [(agent, msgspec.json.decode(page)) for agent, page in db.execute(_SQL["pages"], (since,))]


def loaded(db: Database, skill: str, since: float, until: float) -> dict[str, int]:
    """How many labelled session parts loaded the skill, and how many of them failed or ended unknown."""
    row = db.execute(_SQL["loaded"], {"skill": skill, "since": since, "until": until}).fetchone()
    return dict(zip(("traces", "fail", "unknown"), map(int, row), strict=True))
