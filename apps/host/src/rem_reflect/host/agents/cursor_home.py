"""A home folder for model calls that holds only Cursor's login. Cursor has no flag to skip hooks or saving."""

import shutil
from pathlib import Path

from ..sources import Home
from .login_links import link_login


def prepare(owner: Home, store: Path) -> dict[str, str]:
    """Creates the folder, and returns the environment variables that make Cursor use it."""
    home = _folder(store)
    for folder in (store, home.parent, home):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    # The chats that Cursor saved of earlier calls would outlive a purge.
    for saved in (".cursor/projects", ".cursor/chats", ".config/cursor/chats"):
        shutil.rmtree(home / saved, ignore_errors=True)
    config = owner.override("XDG_CONFIG_HOME") or owner.path / ".config"
    logins = {
        ".config/cursor/auth.json": config / "cursor" / "auth.json",
        ".cursor/auth.json": owner.path / ".cursor" / "auth.json",
        "Library/Keychains": owner.path / "Library" / "Keychains",
        ".local/share/cursor-agent": owner.path / ".local" / "share" / "cursor-agent",
    }
    for name, source in logins.items():
        link_login(home / name, source)
    return {"HOME": str(home), "USERPROFILE": str(home), "XDG_CONFIG_HOME": str(home / ".config")}


def delete(store: Path) -> None:
    shutil.rmtree(_folder(store), ignore_errors=True)


def _folder(store: Path) -> Path:
    return store.absolute() / ".loop-home" / "cursor"
