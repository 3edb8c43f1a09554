"""Changes one file of an agent's, after a backup."""

import difflib
import os
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Protocol

from rem_reflect.host.files import decoded, write_atomically

from ...context import Context
from ...refusal import Refused
from . import contents, ledger
from .change import Change, Plan


class Target(Protocol):
    @property
    def agent(self) -> str: ...
    @property
    def path(self) -> Path: ...
    @property
    def is_shared(self) -> bool: ...


def shown(context: Context, path: Path) -> str:
    home = context.home.path
    return str(Path("~", path.relative_to(home)) if path.is_relative_to(home) else path)


def plan(
    context: Context,
    target: Target,
    old: bytes | None,
    new: bytes | None,
    entry: ledger.Entry | None,
    why: str = "",
) -> Plan:
    """`entry` is what the ledger says of the file afterwards."""
    if old == new:
        return Plan()
    name = shown(context, target.path)
    # No lines of context: settings hold keys, and this may be printed into an agent's transcript.
    lines = (decoded(content or b"").splitlines() for content in (old, new))
    diff = "\n".join(difflib.unified_diff(next(lines), next(lines), name, name, n=0, lineterm=""))
    if not _is_writable(target.path.resolve()):
        return Plan(refusals=[f"{name} is read-only. Make this change where it comes from:\n{diff}"])
    verb = "create" if old is None else "delete" if new is None else "edit"
    apply = partial(_apply, context, target, old, new, entry)
    return Plan([Change(f"{target.agent}: {verb} {name}{why}", diff, apply)])


def _is_writable(path: Path) -> bool:
    """Root may write anything, but a file marked read-only is still not meant to be written."""
    folder = next(parent for parent in path.parents if parent.exists())
    return all(
        os.access(each, os.W_OK) and each.stat().st_mode & 0o222 for each in (path, folder) if each.exists()
    )


def _apply(
    context: Context, target: Target, old: bytes | None, new: bytes | None, entry: ledger.Entry | None
) -> None:
    path = target.path.resolve()
    if contents.read(path) != old:
        raise Refused("it changed in the meantime. Run this again")
    if old is not None:
        stamp = f"{datetime.fromtimestamp(context.now, UTC):%Y%m%dT%H%M%SZ}"
        backups = context.backups
        context.store.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(backups / f"{stamp}-{target.agent}-{ledger.digest(old)[:8]}-{path.name}", old)
    book = ledger.load(context.store)
    if new is None:
        path.unlink()
    else:
        book.folders += [str(folder) for folder in path.parents if not folder.exists()]
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, new, new_mode=0o600 if target.is_shared else 0o644)
    if entry:
        book.files[str(path)] = entry
    else:
        book.files.pop(str(path), None)
        _remove_empty_folders(path, book)
    ledger.save(context.store, book)


def _remove_empty_folders(path: Path, book: ledger.Ledger) -> None:
    with suppress(OSError):
        for folder in path.parents:
            if str(folder) not in book.folders and folder.name != "rem-reflect":
                break
            folder.rmdir()
    book.folders = [folder for folder in book.folders if os.path.isdir(folder)]
