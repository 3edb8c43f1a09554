"""Offers that come as JSON lines: from an importer, or from semimem's own queue file."""

from datetime import UTC, datetime

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from .._model import Status
from .offer import State

_STATUS_AFTER: dict[str, tuple[Status, State | None]] = {
    "propose": ("pending", None),
    "approve": ("accepted", "approved"),
    "applied": ("accepted", "applied"),
    "failed": ("pending", "failed"),
    "stale": ("pending", "stale"),
    "reject": ("rejected", None),
}


class Arrival(Struct, frozen=True):
    """An offer as an importer or semimem wrote it."""

    title: str
    text: str
    key: str | int = ""
    kind: str | None = None
    target: str | None = None
    ref: str | None = None
    evidence: str | None = None
    agent: str | None = None
    session: str | None = None
    target_hash: str | None = None


class Logged(Struct, frozen=True):
    """An offer in semimem's queue file, with its latest status."""

    id: str
    at: float
    arrival: Arrival
    status: Status
    state: State | None


class _Event(Struct):
    event: str
    id: str
    at: datetime | None = None


def read_importer(output: str) -> tuple[list[Arrival], list[str]]:
    """The offers, and what is wrong with the other lines."""
    arrivals, faults = [], []
    for number, line in _lines(output):
        try:
            arrivals.append(msgspec.json.decode(line, type=Arrival))
        except (msgspec.DecodeError, RecursionError) as error:
            faults.append(f"line {number}: {error}")
    return arrivals, faults


def read_log(text: str) -> tuple[list[Logged], list[str]]:
    """The offers in semimem's queue file, each after all its events, and what is wrong with other lines."""
    records, faults = dict[str, Logged](), []
    for number, line in _lines(text):
        try:
            event = msgspec.json.decode(line, type=_Event)
            records[event.id] = _apply_event(records.get(event.id), event, msgspec.json.decode(line))
        except (msgspec.DecodeError, RecursionError, ValueError) as error:
            faults.append(f"line {number}: {error}")
    return list(records.values()), faults


def _apply_event(record: Logged | None, event: _Event, fields: dict[str, object]) -> Logged:
    if event.event == "propose":
        at = event.at.replace(tzinfo=event.at.tzinfo or UTC).timestamp() if event.at else 0.0
        return record or Logged(event.id, max(at, 0.0), msgspec.convert(fields, Arrival), "pending", None)
    if record is None or event.event not in (*_STATUS_AFTER, "edit"):
        raise ValueError("an unknown event, or one for an unknown id")
    if event.event == "edit":
        arrival = msgspec.convert(asdict(record.arrival) | fields, Arrival)
        return replace(record, arrival=arrival)
    status, state = _STATUS_AFTER[event.event]
    return replace(record, status=status, state=state)


def _lines(text: str) -> list[tuple[int, str]]:
    return [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
