"""Links to Sno's judgments, and the verdicts that Sno has yet to be told."""

from msgspec import Struct
from msgspec.structs import astuple

from .database import Database
from .queries import beside

_SQL = beside(__file__)


class Link(Struct, frozen=True):
    kind: str
    local_id: str
    judgment_id: str


class HeldVerdict(Struct, frozen=True):
    judgment_id: str
    item: str
    verdict: str
    all_projects: bool


def link(db: Database, kind: str, local_id: str, judgment_id: str) -> None:
    db.execute(_SQL["link"], (kind, local_id, judgment_id))


def judgment_of(db: Database, local_id: str) -> str | None:
    """The id of the newest judgment linked to this item, if any. Judgment ids sort by time."""
    newest: str | None = db.execute(_SQL["judgment_of"], (local_id,)).fetchone()[0]
    return newest


def all_links(db: Database) -> list[Link]:
    return [Link(*row) for row in db.execute(_SQL["all_links"])]


def decided_items(db: Database) -> list[tuple[str, str]]:
    """(id, judgment id) of the linked items on which the owner has given a verdict."""
    return db.execute(_SQL["linked_verdicts"]).fetchall()


def hold(db: Database, verdict: HeldVerdict, acked: bool = False) -> None:
    """Saves a verdict that is to be sent to Sno."""
    db.execute(_SQL["hold"], (*astuple(verdict), acked))


def all_verdicts(db: Database) -> list[tuple[HeldVerdict, bool]]:
    """Every verdict, with whether Sno has acknowledged it. The fewest failed tries come first."""
    rows = db.execute(_SQL["verdicts"])
    return [
        (HeldVerdict(key, item, verdict, bool(wide)), bool(acked)) for key, item, verdict, wide, acked in rows
    ]


def held(db: Database) -> list[HeldVerdict]:
    """The verdicts that Sno has not acknowledged."""
    return [verdict for verdict, acked in all_verdicts(db) if not acked]


def acknowledge(db: Database, verdict: HeldVerdict) -> None:
    db.execute(_SQL["acknowledge"], astuple(verdict))


def count_try(db: Database, verdict: HeldVerdict) -> None:
    db.execute(_SQL["count_try"], (verdict.judgment_id,))
