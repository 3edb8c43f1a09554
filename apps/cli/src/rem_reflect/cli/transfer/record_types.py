"""Records into and out of the store. A new type of record is a row of `_TYPES`."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rem_reflect import exchange
from rem_reflect.exchange import (
    Asked,
    Item,
    Link,
    OwedVerdict,
    Page,
    PageQuote,
    Pinned,
    Reading,
    Record,
    Remembered,
    Shown,
)
from rem_reflect.proposals import IN_FORCE
from rem_reflect.store import cloud, memories, queue, slots, transfer_rows
from rem_reflect.store.database import Database, transaction

from ..context import Context


class Report(Struct):
    source: str
    dry_run: bool
    counts: dict[str, dict[str, int]] = {}
    """For each type of record, how many had each outcome."""
    skipped: list[str] = []
    unknown_types: dict[str, int] = {}
    notices: list[str] = []
    project_names: dict[str, str] = {}
    """Names that the original gave to folders, and that our settings lack."""


class Arrival(Struct):
    context: Context
    report: Report
    guards: bool = False
    ours_stand: bool = False
    left_out: set[str] = set()
    """Proposals that were not taken. What refers to them must not attach to another of the same id."""


def exported(db: Database) -> list[Record]:
    with transaction(db):
        return [record for kind in _TYPES.values() if kind.export for record in kind.export(db)]


def take(arrival: Arrival, reading: Reading) -> None:
    """Inside the caller's transaction."""
    report = arrival.report
    report.skipped += reading.skipped
    report.unknown_types = reading.unknown
    for shape, kind in _TYPES.items():
        for record in reading.records:
            if isinstance(record, shape):
                outcome, counts = kind.take(arrival, record), report.counts.setdefault(kind.name, {})
                counts[outcome] = counts.get(outcome, 0) + 1


def _travelling(db: Database) -> list[str]:
    decided = {decision.proposal for decision in queue.decisions(db)}
    return sorted(each.id for each in queue.everything(db) if each.id in decided or each.status in IN_FORCE)


def _items(db: Database) -> list[Item]:
    return [item for key in _travelling(db) if (item := transfer_rows.item(db, key))]


def _pages(db: Database) -> list[Page]:
    ids = set(_travelling(db))
    return [page if page.lesson in ids else replace(page, lesson=None) for page in transfer_rows.pages(db)]


def _links(db: Database) -> list[Link]:
    staying = set(queue.ids(db)).difference(_travelling(db))
    return [Link(k.kind, k.local_id, k.judgment_id) for k in cloud.all_links(db) if k.local_id not in staying]


def _memories(db: Database) -> list[Remembered]:
    """A retirement by an entry that stays behind would read there as one by a purged entry."""
    travelling, entries = {None, *_travelling(db)}, memories.reaching(db, None)
    staying = {each.id for each in entries if each.proposal not in travelling or each.standing == "parked"}
    return [
        Remembered(each, tuple(key for key in memories.successors(db, each.id) if key not in staying))
        for each in entries
        if each.id not in staying
    ]


def _take_memory(arrival: Arrival, record: Remembered) -> str:
    db, entry = arrival.context.db, record.entry
    if entry.project in arrival.context.settings.exclude or entry.proposal in arrival.left_out:
        return "left out"
    if is_new := memories.get(db, entry.id) is None:
        memories.save(db, entry)
    # After `restore` on one side, the two would retire each other.
    forward = (key for key in record.successors if entry.id not in memories.successors(db, key))
    retired = [memories.retire(db, entry.id, key) for key in forward]
    if entry.proposal and (item := transfer_rows.item(db, entry.proposal)):
        memories.follow(db, item.proposal)
    return "added" if is_new else "updated" if any(retired) else "unchanged"


def _take_slot(arrival: Arrival, record: Pinned) -> str:
    db, theirs = arrival.context.db, record.slot
    if theirs.project in arrival.context.settings.exclude:
        return "excluded"
    ours = next(
        (s for s in slots.stored(db, theirs.project) if (s.project, s.name) == (theirs.project, theirs.name)),
        None,
    )
    if (merged := exchange.merged_slot(ours, theirs)) is None:
        arrival.report.notices.append(
            f"The slot {theirs.name} is read-only or too full here, so it stays as it is."
        )
        return "left out"
    slots.save(db, merged)
    return "unchanged" if merged == ours else "updated" if ours else "added"


def _take_item(arrival: Arrival, item: Item) -> str:
    context, key, notices = arrival.context, item.proposal.id, arrival.report.notices
    if item.proposal.project in context.settings.exclude:
        arrival.left_out.add(key)
        return "excluded"
    here = transfer_rows.item(context.db, key)
    merge = exchange.merge(here, item, context.now, guards=arrival.guards, ours_stand=arrival.ours_stand)
    if merge.change:
        transfer_rows.save_item(context.db, merge.change)
    if merge.outcome == "collided":
        arrival.left_out.add(key)
        notices.append(f"{key} is the id of something else here, so it was not imported.")
    if merge.outcome == "applied here":
        notices.append(
            f"{key} has changed a file or a slot here, so it stays; elsewhere it is {item.proposal.status}."
        )
    if merge.lost_guard:
        notices.append(f"{key} is a guard that arrives as a plain lesson. To keep guards, add --yes.")
    return merge.outcome


def _take_page(arrival: Arrival, page: Page) -> str:
    if page.page.get("project_id") in arrival.context.settings.exclude:
        return "excluded"
    page = replace(page, lesson=None) if page.lesson in arrival.left_out else page
    return "added" if transfer_rows.add_page(arrival.context.db, page) else "unchanged"


def _take_page_quote(arrival: Arrival, quote: PageQuote) -> str:
    if quote.project in arrival.context.settings.exclude:
        return "excluded"
    return "added" if transfer_rows.add(arrival.context.db, quote) else "unchanged"


def _added(about: str | None) -> Callable[[Arrival, Any], str]:
    """`about` is the field that names a proposal."""

    def take_row(arrival: Arrival, record: Link | OwedVerdict | Shown | Asked) -> str:
        if about and getattr(record, about) in arrival.left_out:
            return "left out"
        return "added" if transfer_rows.add(arrival.context.db, record) else "unchanged"

    return take_row


class _Type(Struct, frozen=True):
    name: str
    take: Callable[[Arrival, Any], str]
    export: Callable[[Database], Iterable[Record]] | None = None


# Proposals come first, since the rest refer to them.
_TYPES: dict[type, _Type] = {
    Item: _Type("proposals", _take_item, _items),
    Remembered: _Type("memories", _take_memory, _memories),
    Pinned: _Type("slots", _take_slot, lambda db: map(Pinned, slots.stored(db, None))),
    Page: _Type("pages", _take_page, _pages),
    PageQuote: _Type("page quotes", _take_page_quote),
    Link: _Type("links", _added("local_id"), _links),
    OwedVerdict: _Type("cloud verdicts", _added("item")),
    Shown: _Type("deliveries", _added("lesson")),
    Asked: _Type("session versions", _added(None)),
}
