"""One append-only file for each session, where hooks record deliveries without waiting for the database."""

import json
import os
from collections.abc import Iterator

from rem_reflect.recall import Delivery

_FOLDER = "deliveries"


def append(store: str, delivery: Delivery) -> None:
    """Records a delivery. Write errors, as in a sandbox, are ignored so that the hook still answers."""
    path = path_of(store, delivery.agent, delivery.session)
    try:
        os.makedirs(os.path.dirname(path), mode=0o700, exist_ok=True)
        descriptor = os.open(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
        try:
            # The leading newline ends any line that a killed hook left unfinished.
            os.write(descriptor, b"\n" + json.dumps(delivery).encode())
        finally:
            os.close(descriptor)
    except OSError:
        return


def of_session(store: str, agent: str, session: str) -> list[Delivery]:
    return _read(path_of(store, agent, session))


def changed_since(store: str, moment: float) -> Iterator[Delivery]:
    folder = os.path.join(store, _FOLDER)
    for entry in os.scandir(folder) if os.path.isdir(folder) else ():
        if entry.stat().st_mtime >= moment:
            yield from _read(entry.path)


def path_of(store: str, agent: str, session: str) -> str:
    safe = "".join(c if c.isascii() and (c.isalnum() or c in "-_") else f"%{ord(c):x}" for c in session)
    return os.path.join(store, _FOLDER, f"{agent}-{safe[-180:]}.jsonl")


def _read(path: str) -> list[Delivery]:
    try:
        with open(path, "rb") as file:
            lines = file.read().split(b"\n")
    except OSError:
        return []
    deliveries = []
    for line in filter(None, lines):
        try:
            agent, session, moment, at, ids = json.loads(line)
            deliveries.append(Delivery(agent, session, moment, float(at), tuple(ids)))
        except (ValueError, TypeError):
            continue
    return deliveries
