"""Records of what hooks sent.

They wait in files for a command to store them, since these hooks only read the database.
"""

from collections.abc import Iterator
from pathlib import Path

import msgspec
from msgspec import Struct

from .files import write_atomically

_FOLDER = "sends"


class HookSend(Struct, frozen=True):
    at: float
    about: str
    text: str
    status: str = "started"
    reason: str | None = None


def record(store: Path, name: str, send: HookSend) -> None:
    write_atomically(store / _FOLDER / f"{name}.json", msgspec.json.encode(send))


def waiting(store: Path) -> Iterator[tuple[Path, HookSend]]:
    for path in sorted((store / _FOLDER).glob("*.json")):
        try:
            yield path, msgspec.json.decode(path.read_bytes(), type=HookSend)
        except (OSError, msgspec.DecodeError):
            continue
