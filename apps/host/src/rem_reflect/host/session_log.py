"""One append-only file for each session, where hooks record deliveries without waiting for the database."""

import json
import os
from collections.abc import Iterator

from rem_reflect.recall import Delivery

_FOLDER = "deliveries"
_BINARY = getattr(os, "O_BINARY", 0)


def append(store: str, delivery: Delivery) -> None:
    """Records a delivery. Write errors, as in a sandbox, are ignored so that the hook still answers."""
    fields = delivery if delivery.subagent else delivery[:-1]
    # The leading newline ends any line that a killed hook left unfinished.
    add_to(path_of(store, delivery.agent, delivery.session), b"\n" + json.dumps(fields).encode())


def add_to(path: str, data: bytes) -> bool:
    """Whether `data` could be appended. It is one write, so parallel hooks need no lock."""
    try:
        os.makedirs(os.path.dirname(path), mode=0o700, exist_ok=True)
        descriptor = os.open(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT | _BINARY, 0o600)
        try:
            os.write(descriptor, data)
        finally:
            os.close(descriptor)
    except OSError:
        return False
    return True


def contents(path: str) -> bytes:
    """The file's bytes, or none if it cannot be read."""
    try:
        with open(path, "rb") as file:
            return file.read()
    except OSError:
        return b""


def of_session(store: str, agent: str, session: str, subagent: str = "") -> list[Delivery]:
    """What the session itself was given or, with `subagent`, that subagent of it."""
    return [each for each in _read(path_of(store, agent, session)) if each.subagent == subagent]


def changed_since(store: str, moment: float) -> Iterator[Delivery]:
    folder = os.path.join(store, _FOLDER)
    for entry in os.scandir(folder) if os.path.isdir(folder) else ():
        if entry.name.endswith(".jsonl") and entry.stat().st_mtime >= moment:
            yield from _read(entry.path)


def path_of(store: str, agent: str, session: str) -> str:
    safe = "".join(c if c.isascii() and (c.isalnum() or c in "-_") else f"%{ord(c):x}" for c in session)
    return os.path.join(store, _FOLDER, f"{agent}-{safe[-180:]}.jsonl")


def _read(path: str) -> list[Delivery]:
    deliveries = []
    for line in filter(None, contents(path).split(b"\n")):
        try:
            agent, session, moment, at, ids, *subagent = json.loads(line)
            deliveries.append(Delivery(agent, session, moment, float(at), tuple(ids), *subagent))
        except (ValueError, TypeError):
            continue
    return deliveries
