"""A record of what `setup` wrote outside the store, so that `uninstall` can restore each file exactly."""

from pathlib import Path

import msgspec
from msgspec import Struct

from rem_reflect.host.files import write_atomically

_FILE = "installed.json"


class Entry(Struct, frozen=True):
    agent: str
    name: str
    """The file's name in `wiring.AGENTS`."""
    written: str
    """The digest of the content that we wrote."""
    original: bytes | None
    """The content without our entries, or None if the file did not exist."""


class Ledger(Struct):
    files: dict[str, Entry] = {}
    """Keyed by the path with links resolved."""
    folders: list[str] = []
    """The folders that we created."""


def load(store: Path) -> Ledger:
    """The saved ledger, or an empty one if it is missing or damaged: our entries can be found by their text."""
    try:
        return msgspec.json.decode((store / _FILE).read_bytes(), type=Ledger)
    except (FileNotFoundError, msgspec.DecodeError):
        return Ledger()


def save(store: Path, ledger: Ledger) -> None:
    if ledger.files or ledger.folders:
        write_atomically(store / _FILE, msgspec.json.encode(ledger))
    else:
        (store / _FILE).unlink(missing_ok=True)
