"""Plans and makes a change to one of an agent's files, with a backup."""

import difflib
import os
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Protocol

from rem_reflect.host.files import decoded, digest, is_read_only, write_atomically

from ...context import Context
from ...refusal import Refused
from . import contents, ledger
from .change import Change, Plan


class ChangedFile(Protocol):
    """What `plan` needs to know about the file."""

    @property
    def agent(self) -> str: ...
    @property
    def path(self) -> Path: ...
    @property
    def is_shared(self) -> bool: ...


def display_path(context: Context, path: Path) -> str:
    """The path as the owner sees it, with `~` for the home folder."""
    home = context.home.path
    return str(Path("~", path.relative_to(home)) if path.is_relative_to(home) else path)


def plan(
    context: Context,
    target: ChangedFile,
    old: bytes | None,
    new: bytes | None,
    entry: ledger.Entry | None,
    why: str = "",
) -> Plan:
    """The plan that changes a file from `old` to `new`, where None means no file.

    `entry` is the file's ledger entry after the change; None removes it from the ledger.
    """
    if old == new:
        return Plan()
    name = display_path(context, target.path)
    # No lines of context: settings hold keys, and this may be printed into an agent's transcript.
    old_lines, new_lines = decoded(old or b"").splitlines(), decoded(new or b"").splitlines()
    diff = "\n".join(difflib.unified_diff(old_lines, new_lines, name, name, n=0, lineterm=""))
    if is_read_only(target.path):
        return Plan(refusals=[f"{name} is read-only. Make this change where it comes from:\n{diff}"])
    if old is None:
        verb = "create"
    elif new is None:
        verb = "delete"
    else:
        verb = "edit"
    apply = partial(_apply, context, target, old, new, entry)
    return Plan([Change(f"{target.agent}: {verb} {name}{why}", diff, apply)])


def _apply(
    context: Context, target: ChangedFile, old: bytes | None, new: bytes | None, entry: ledger.Entry | None
) -> None:
    path = target.path.resolve()
    if contents.read(path) != old:
        raise Refused("it changed in the meantime. Run this again")
    if old is not None:
        stamp = f"{datetime.fromtimestamp(context.now, UTC):%Y%m%dT%H%M%SZ}"
        context.store.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(context.backups / f"{stamp}-{target.agent}-{digest(old)[:8]}-{path.name}", old)
    installed = ledger.load(context.store)
    if new is None:
        path.unlink()
    else:
        installed.folders += [str(folder) for folder in path.parents if not folder.exists()]
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, new, new_mode=0o600 if target.is_shared else 0o644)
    if entry:
        installed.files[str(path)] = entry
    else:
        installed.files.pop(str(path), None)
        _remove_empty_folders(path, installed)
    ledger.save(context.store, installed)


def _remove_empty_folders(path: Path, installed: ledger.Ledger) -> None:
    """Removes the file's parent folders that are empty and that we created or that have our name."""
    with suppress(OSError):
        for folder in path.parents:
            if str(folder) not in installed.folders and folder.name != "rem-reflect":
                break
            folder.rmdir()
    installed.folders = [folder for folder in installed.folders if os.path.isdir(folder)]
