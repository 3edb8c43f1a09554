"""Tells whether a command that changes folder has left the place where its session works."""

import os

from . import folders, git


def elsewhere(cwd: str, folder: str) -> str | None:
    """`folder` as an absolute path, or None if it is `cwd`, or under it and in no other working tree."""
    if folder == "~" or folder.startswith("~/"):
        folder = f"{folders.home()}{folder[1:]}"
    cwd = os.path.normpath(cwd)
    path = os.path.normpath(os.path.join(cwd, folder))
    if path == cwd:
        return None
    is_under = path.startswith(os.path.join(cwd, ""))
    return None if is_under and git.working_tree(path) == git.working_tree(cwd) else path
