"""A log of hook failures, which `status` shows. A hook must not show an error to the agent."""

import json
import os
from typing import NamedTuple

FILE_NAME = "hook-failures.jsonl"
_MAX_BYTES = 64 << 10


class Failure(NamedTuple):
    at: float
    agent: str
    event: str
    message: str


def record(store: str, failure: Failure) -> None:
    """Appends a failure. A log that has grown too large is emptied first."""
    path = os.path.join(store, FILE_NAME)
    try:
        full = os.path.exists(path) and os.path.getsize(path) > _MAX_BYTES
        flags = os.O_WRONLY | os.O_CREAT | (os.O_TRUNC if full else os.O_APPEND)
        with open(os.open(path, flags, 0o600), "wb") as file:
            file.write(b"\n" + json.dumps(failure).encode())
    except OSError:
        return


def recent(store: str, since: float) -> list[Failure]:
    try:
        with open(os.path.join(store, FILE_NAME), "rb") as file:
            lines = file.read().splitlines()
    except OSError:
        return []
    failures = []
    for line in lines:
        try:
            failure = Failure(*json.loads(line))
            if failure.at >= since:
                failures.append(failure)
        except (ValueError, TypeError):
            continue
    return failures
