"""Rows that are exported or imported. Each `add` returns whether it changed anything."""

import msgspec
from msgspec.structs import astuple

from rem_reflect.exchange import Asked, Item, Link, OwedVerdict, Page, PageQuote, Shown

from . import queue
from .database import Database
from .queries import beside

_SQL = beside(__file__)
_INSERTS = {
    PageQuote: "add_page_quote",
    Link: "add_link",
    OwedVerdict: "add_owed",
    Shown: "add_shown",
    Asked: "add_asked",
}


def item(db: Database, proposal_id: str) -> Item | None:
    if not db.execute(_SQL["has_proposal"], (proposal_id,)).fetchone():
        return None
    verdicts = tuple(queue.decisions(db, proposal_id))
    return Item(queue.get(db, proposal_id), queue.evidence(db, proposal_id), verdicts)


def save_item(db: Database, change: Item) -> None:
    queue.save(db, change.proposal, change.evidence)
    for decision in change.verdicts:
        queue.record(db, decision)


def pages(db: Database) -> list[Page]:
    rows = db.execute(_SQL["pages"])
    return [
        Page(key, agent, name, lesson, at, msgspec.json.decode(page))
        for key, agent, name, lesson, at, page in rows
    ]


def add_page(db: Database, page: Page) -> bool:
    row = (*astuple(page)[:-1], msgspec.json.encode(page.page).decode())
    return db.execute(_SQL["add_page"], row).rowcount > 0


def add(db: Database, record: PageQuote | Link | OwedVerdict | Shown | Asked) -> bool:
    return db.execute(_SQL[_INSERTS[type(record)]], astuple(record)).rowcount > 0
