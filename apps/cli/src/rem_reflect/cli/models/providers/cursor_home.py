"""Cursor has no flag that skips hooks or saving, so it runs in a home that holds only its login."""

import shutil
from pathlib import Path

from ...context import Context


def folder(context: Context) -> Path:
    return context.store.absolute() / ".loop-home" / "cursor"


def prepare(context: Context) -> dict[str, str]:
    """Gives the variables that move Cursor there."""
    home, owners = folder(context), context.home.path
    for each in (context.store, home.parent, home):
        each.mkdir(mode=0o700, parents=True, exist_ok=True)
    # The chats that Cursor saved of earlier calls would outlive a purge.
    for saved in (".cursor/projects", ".cursor/chats", ".config/cursor/chats"):
        shutil.rmtree(home / saved, ignore_errors=True)
    config = context.home.override("XDG_CONFIG_HOME") or owners / ".config"
    logins = {
        ".config/cursor/auth.json": config / "cursor" / "auth.json",
        ".cursor/auth.json": owners / ".cursor" / "auth.json",
        "Library/Keychains": owners / "Library" / "Keychains",
        ".local/share/cursor-agent": owners / ".local" / "share" / "cursor-agent",
    }
    for name, source in logins.items():
        _link(home / name, source)
    return {"HOME": str(home), "USERPROFILE": str(home), "XDG_CONFIG_HOME": str(home / ".config")}


def forget(context: Context) -> None:
    shutil.rmtree(folder(context), ignore_errors=True)


def _link(place: Path, source: Path) -> None:
    """A link lets a renewed token reach the owner's file. Where links are refused, a file is copied."""
    if place.is_symlink() or place.is_file():
        place.unlink(missing_ok=True)
    if not source.exists() or place.exists():
        return
    place.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        place.symlink_to(source, target_is_directory=source.is_dir())
    except OSError:
        if source.is_file() and not place.exists():
            place.touch(mode=0o600)
            shutil.copyfile(source, place)
