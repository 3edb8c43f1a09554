"""Finds the repository that a folder is in, by reading git's files. Starting `git` is too slow for a hook."""

import os

from rem_reflect.projects import Checkout, from_folder, from_remote, origin_of

from . import folders


def checkout_at(folder: str) -> Checkout | None:
    """The checkout that contains `folder`, or None. The folder itself need not exist."""
    top = working_tree(folder)
    if top is None:
        return None
    common = _common_folder(top)
    root = os.path.dirname(common) if os.path.basename(common) == ".git" else top
    url = origin_of(_text(os.path.join(common, "config")))
    return Checkout(root, _creation_mark(common), (url and from_remote(url)) or from_folder(root))


def working_tree(folder: str) -> str | None:
    """The top folder of the working tree around `folder`. A repository at the home folder is ignored."""
    if not os.path.isabs(folder) or "\0" in folder:
        return None
    folder, home = os.path.realpath(folder), os.path.realpath(folders.home())
    while folder != home and (parent := os.path.dirname(folder)) != folder:
        marker = os.path.join(folder, ".git")
        if os.path.isfile(marker) or os.path.exists(os.path.join(marker, "HEAD")):
            return folder
        folder = parent
    return None


def _common_folder(top: str) -> str:
    """The git folder that all worktrees share.

    In a linked worktree or a submodule, `.git` is a file that points to it.
    """
    folder = os.path.join(top, ".git")
    if pointer := _text(folder).removeprefix("gitdir:").strip():
        folder = os.path.join(top, pointer)
    return os.path.realpath(os.path.join(folder, _text(os.path.join(folder, "commondir")).strip()))


def _creation_mark(common: str) -> str:
    """A value that changes when the repository is replaced. Git writes `description` only at creation."""
    for path, field in ((os.path.join(common, "description"), "st_mtime_ns"), (common, "st_ino")):
        try:
            return str(getattr(os.stat(path), field))
        except OSError:
            continue
    return ""


def _text(path: str) -> str:
    try:
        with open(path, "rb") as file:
            return file.read(1 << 20).decode("utf-8-sig", "replace")
    except OSError:
        return ""
