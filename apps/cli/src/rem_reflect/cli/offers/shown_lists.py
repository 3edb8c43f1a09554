"""The numbered lists that were shown, so that an answer's numbers keep their meaning."""

from collections.abc import Sequence

from msgspec import Struct

from rem_reflect.proposals import Proposal, offers
from rem_reflect.store import notes
from rem_reflect.store.database import Database, transaction

from ..refusal import Refused

_NOTE = "shown lists"
_KEPT = 50


class Shown(Struct, frozen=True):
    name: str
    project: str
    session: str
    items: list[tuple[str, str]]
    """Each id, with the mark of its words."""


def mark(proposal: Proposal) -> str:
    return offers.fingerprint(f"{proposal.trigger}\n{proposal.advice}")


def keep(db: Database, proposals: Sequence[Proposal], project: str, session: str) -> Shown:
    items = [(each.id, mark(each)) for each in proposals]
    shown = Shown(offers.fingerprint(repr(items))[:4], project, session, items)
    with transaction(db):
        notes.put_json(db, _NOTE, [shown, *_lists(db)][:_KEPT])
    return shown


def meant(db: Database, project: str, session: str, name: str) -> Shown:
    """The one named, else the latest of the session, else the latest in this project."""
    lists = [each for each in _lists(db) if not session or each.session in (session, "")]
    for each in sorted(lists, key=lambda each: bool(session) and each.session != session):
        if each.name == name or (not name and (each.project == project or (session and each.session))):
            return each
    raise Refused("No such list has been shown here. Run `rem-reflect queue render` first.")


def _lists(db: Database) -> list[Shown]:
    return notes.get_json(db, _NOTE, list[Shown])
