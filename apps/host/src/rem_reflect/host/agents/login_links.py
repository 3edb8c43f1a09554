"""Gives the owner's login to a CLI that runs in another home."""

import shutil
from pathlib import Path


def link_login(link: Path, source: Path) -> None:
    """A link lets a renewed token reach the owner's file. Where links are refused, a file is copied."""
    if link.is_symlink() or link.is_file():
        link.unlink(missing_ok=True)
    if not source.exists() or link.exists():
        return
    link.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        link.symlink_to(source, target_is_directory=source.is_dir())
    except OSError:
        if source.is_file() and not link.exists():
            link.touch(mode=0o600)
            shutil.copyfile(source, link)
