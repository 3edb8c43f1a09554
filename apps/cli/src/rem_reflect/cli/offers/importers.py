"""Offers from outside: the queue file that semimem kept, and a config's importers."""

import re

from msgspec.structs import replace

from rem_reflect.host.files import decoded
from rem_reflect.proposals import Proposal, offers
from rem_reflect.proposals.offers import Arrival, Logged, Offer
from rem_reflect.redaction import redact
from rem_reflect.store import notes, queue
from rem_reflect.store.database import transaction

from .. import terminal
from ..context import Context
from ..refusal import Refused
from .intake import drafted, enqueue
from .offer_targets import CommandFailed, Targets

_ID = re.compile(r"m-[\w-]{1,40}", re.ASCII)


def catch_up(context: Context) -> None:
    """Imports new offers from semimem's queue file. A broken config gives a warning, not an error."""
    try:
        if targets := Targets.here(context):
            import_log(context, targets)
    except Refused as refusal:
        terminal.warn(str(refusal))


def import_log(context: Context, targets: Targets) -> int:
    """Imports semimem's queue file, and returns how many offers were new.

    The file is never written, and an offer that was imported before is not updated from it.
    Anyone may have written it, so it gives no verdict: what it calls approved waits like any other offer,
    and what it calls written or rejected is left out.
    """
    db, path = context.db, targets.file(targets.config.queue)
    stamp = f"{path.stat().st_size} {path.stat().st_mtime_ns}" if path.is_file() else None
    if stamp is None or notes.get(db, f"read {path}") == stamp:
        return 0
    records, faults = offers.read_log(decoded(path.read_bytes()))
    with transaction(db, durable=True):
        known = set(queue.ids(db))
        for record in records:
            try:
                if record.id not in known and not _is_closed(record):
                    queue.save(db, _proposal_from_log(context, targets, record))
            except Refused as refusal:
                faults.append(f"{record.id[:40]}: {refusal}")
        notes.put(db, f"read {path}", stamp)
    for fault in faults:
        terminal.warn(redact(f"Skipped in {path}, {fault}"))
    return len(queue.ids(db)) - len(known)


def run_importers(context: Context, targets: Targets) -> int:
    """Runs the config's importers, and returns how many offers were new. A failure gives a warning."""
    added = 0
    for importer in targets.config.importers:
        try:
            arrivals, faults = offers.read_importer(targets.run(importer.command)[0])
        except CommandFailed as failure:
            arrivals, faults = [], [str(failure)]
        open_keys = {
            offers.offer_of(each).key for each in queue.everything(context.db) if _is_open(each, targets)
        }
        for arrival in arrivals:
            key = f"{importer.name}:{arrival.key}" if arrival.key != "" else ""
            defaults = Offer("review", importer.name, target=importer.target or "", key=key)
            try:
                if not (key and key in open_keys):
                    proposal = _drafted(context, targets, arrival, defaults)
                    _, is_new = enqueue(context, targets, proposal, renew=False)
                    if is_new:
                        added += 1
            except Refused as refusal:
                faults.append(f"{arrival.key}: {refusal}")
        for fault in faults:
            terminal.warn(redact(f"The importer {importer.name}: {fault}"))
    return added


def _is_closed(record: Logged) -> bool:
    return record.status == "rejected" or record.state == "applied"


def _is_open(proposal: Proposal, targets: Targets) -> bool:
    offer = offers.offer_of(proposal)
    return offer.config == targets.path and (
        proposal.status in ("pending", "tbd") or offer.state == "approved"
    )


def _drafted(context: Context, targets: Targets, arrival: Arrival, defaults: Offer) -> Proposal:
    names = ("kind", "target", "ref", "evidence", "agent", "session")
    given = {name: value for name in names if (value := getattr(arrival, name))}
    return drafted(context, targets, arrival.title, arrival.text, replace(defaults, **given))


def _proposal_from_log(context: Context, targets: Targets, record: Logged) -> Proposal:
    if not _ID.fullmatch(record.id):
        raise Refused("that is not an id.")
    state = None if record.state == "approved" else record.state
    defaults = Offer(fingerprint=record.arrival.target_hash, state=state)
    proposal = _drafted(context, targets, record.arrival, defaults)
    targets.check(proposal)
    return replace(proposal, id=record.id, created_at=record.at)
