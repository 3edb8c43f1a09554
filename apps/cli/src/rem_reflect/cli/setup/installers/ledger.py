"""What `setup` wrote outside the store, so that `uninstall` can give back the very bytes that it found."""

import hashlib
from pathlib import Path

import msgspec
from msgspec import Struct

from rem_reflect.host.files import write_atomically

_FILE = "installed.json"


class Entry(Struct, frozen=True):
    agent: str
    name: str
    """Which of the agent's files it is."""
    written: str
    """The digest of what we left in it."""
    original: bytes | None
    """The file without our part; None if there was none."""


class Ledger(Struct):
    files: dict[str, Entry] = {}
    """By real path."""
    folders: list[str] = []
    """Those that we created."""


def digest(content: bytes | None) -> str:
    return "" if content is None else hashlib.sha256(content).hexdigest()


def load(store: Path) -> Ledger:
    """Without a ledger our entries are still recognised by their text."""
    try:
        return msgspec.json.decode((store / _FILE).read_bytes(), type=Ledger)
    except (FileNotFoundError, msgspec.DecodeError):
        return Ledger()


def save(store: Path, ledger: Ledger) -> None:
    if ledger.files or ledger.folders:
        write_atomically(store / _FILE, msgspec.json.encode(ledger))
    else:
        (store / _FILE).unlink(missing_ok=True)
