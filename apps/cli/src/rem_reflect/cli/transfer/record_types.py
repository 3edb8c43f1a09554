"""Reading records from the store for an export, and saving imported ones. `_TYPES` has a row for each type."""

from collections.abc import Callable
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
from rem_reflect.store import cloud, memories, queue, slots, transfer_rows
from rem_reflect.store.database import Database, transaction

from ..context import Context


class ImportReport(Struct):
    source: str
    dry_run: bool
    counts: dict[str, dict[str, int]] = {}
    """For each type of record, how many had each outcome."""
    skipped: list[str] = []
    unknown_types: dict[str, int] = {}
    notices: list[str] = []
    project_names: dict[str, str] = {}
    """Names that Sno's rem-reflect gave to folders, and that our settings lack."""


class Import(Struct):
    """One import in progress: its options, and what has happened so far."""

    context: Context
    report: ImportReport
    guards: bool = False
    ours_stand: bool = False
    left_out: set[str] = set()
    """Ids of proposals that were not imported. Records that name one must not attach to ours of that id."""


def exported(db: Database) -> list[Record]:
    with transaction(db):
        items = [item for key in queue.ids(db) if (item := transfer_rows.item(db, key))]
        entries = [
            Remembered(each, tuple(memories.successors(db, each.id))) for each in memories.reaching(db, None)
        ]
        pinned = [Pinned(each) for each in slots.stored(db, None)]
        links = [Link(each.kind, each.local_id, each.judgment_id) for each in cloud.all_links(db)]
        return exchange.records_to_export(items, entries, pinned, list(transfer_rows.pages(db)), links)


def take(job: Import, reading: Reading) -> None:
    """Saves the records and counts each outcome in the report. The caller holds a transaction."""
    report = job.report
    report.skipped += reading.skipped
    report.unknown_types = reading.unknown
    for shape, kind in _TYPES.items():
        for record in reading.records:
            if isinstance(record, shape):
                outcome, counts = kind.take(job, record), report.counts.setdefault(kind.name, {})
                counts[outcome] = counts.get(outcome, 0) + 1


def _take_memory(job: Import, record: Remembered) -> str:
    db, entry = job.context.db, record.entry
    if entry.project in job.context.settings.exclude or entry.proposal in job.left_out:
        return "left out"
    if is_new := memories.get(db, entry.id) is None:
        memories.save(db, entry)
    # After `memory restore` on one side, each of two memories can name the other as its successor.
    forward = (key for key in record.successors if entry.id not in memories.successors(db, key))
    retired = [memories.retire(db, entry.id, key) for key in forward]
    if entry.proposal and (item := transfer_rows.item(db, entry.proposal)):
        memories.follow(db, item.proposal)
    if is_new:
        return "added"
    return "updated" if any(retired) else "unchanged"


def _take_slot(job: Import, record: Pinned) -> str:
    db, theirs = job.context.db, record.slot
    if theirs.project in job.context.settings.exclude:
        return "excluded"
    ours = next(
        (s for s in slots.stored(db, theirs.project) if (s.project, s.name) == (theirs.project, theirs.name)),
        None,
    )
    if (merged := exchange.merged_slot(ours, theirs)) is None:
        job.report.notices.append(
            f"The slot {theirs.name} is read-only or too full here, so it stays as it is."
        )
        return "left out"
    slots.save(db, merged)
    if ours is None:
        return "added"
    return "unchanged" if merged == ours else "updated"


def _take_item(job: Import, item: Item) -> str:
    context, key, notices = job.context, item.proposal.id, job.report.notices
    if item.proposal.project in context.settings.exclude:
        job.left_out.add(key)
        return "excluded"
    here = transfer_rows.item(context.db, key)
    merge = exchange.merge(here, item, context.now, guards=job.guards, ours_stand=job.ours_stand)
    if merge.change:
        transfer_rows.save_item(context.db, merge.change)
    if merge.outcome == "collided":
        job.left_out.add(key)
        notices.append(f"{key} is the id of something else here, so it was not imported.")
    if merge.outcome == "applied here":
        notices.append(
            f"{key} has changed a file or a slot here, so it stays; elsewhere it is {item.proposal.status}."
        )
    if merge.lost_guard:
        notices.append(f"{key} is a guard that arrives as a plain lesson. To keep guards, add --yes.")
    if merge.new_check and job.guards:
        notices.append(f"{key} turns on the check: {merge.new_check}")
    elif merge.new_check:
        notices.append(f"{key} arrives without its check: {merge.new_check}. To turn it on, add --yes.")
    return merge.outcome


def _take_page(job: Import, page: Page) -> str:
    if page.page.get("project_id") in job.context.settings.exclude:
        return "excluded"
    page = replace(page, lesson=None) if page.lesson in job.left_out else page
    return "added" if transfer_rows.add_page(job.context.db, page) else "unchanged"


def _take_page_quote(job: Import, quote: PageQuote) -> str:
    if quote.project in job.context.settings.exclude:
        return "excluded"
    return "added" if transfer_rows.add(job.context.db, quote) else "unchanged"


def _row_taker(proposal_field: str | None) -> Callable[[Import, Any], str]:
    """A function that saves a record unless its `proposal_field` names a proposal that was left out."""

    def take_row(job: Import, record: Link | OwedVerdict | Shown | Asked) -> str:
        if proposal_field and getattr(record, proposal_field) in job.left_out:
            return "left out"
        return "added" if transfer_rows.add(job.context.db, record) else "unchanged"

    return take_row


class _Type(Struct, frozen=True):
    name: str
    take: Callable[[Import, Any], str]


# Proposals come first, since the rest refer to them.
_TYPES: dict[type, _Type] = {
    Item: _Type("proposals", _take_item),
    Remembered: _Type("memories", _take_memory),
    Pinned: _Type("slots", _take_slot),
    Page: _Type("pages", _take_page),
    PageQuote: _Type("page quotes", _take_page_quote),
    Link: _Type("links", _row_taker("local_id")),
    OwedVerdict: _Type("cloud verdicts", _row_taker("item")),
    Shown: _Type("deliveries", _row_taker("lesson")),
    Asked: _Type("session versions", _row_taker(None)),
}
