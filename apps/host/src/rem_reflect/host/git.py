"""Which repository a folder is in, read from its files: starting `git` would cost a hook too much."""

import os

from rem_reflect.projects import Checkout, from_folder, from_remote, origin_of

from . import folders


def checkout_at(folder: str) -> Checkout | None:
    """The checkout around `folder`, which may itself be gone. A repository of dotfiles is no project."""
    top = working_tree(folder)
    if top is None:
        return None
    common = _common_folder(top)
    root = os.path.dirname(common) if os.path.basename(common) == ".git" else top
    url = origin_of(_text(os.path.join(common, "config")))
    return Checkout(root, _birth(common), (url and from_remote(url)) or from_folder(root))


def working_tree(folder: str) -> str | None:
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
    """In a linked worktree or a submodule, `.git` is a file that points to the real folder."""
    folder = os.path.join(top, ".git")
    if pointer := _text(folder).removeprefix("gitdir:").strip():
        folder = os.path.join(top, pointer)
    return os.path.realpath(os.path.join(folder, _text(os.path.join(folder, "commondir")).strip()))


def _birth(common: str) -> str:
    """Git writes `description` once, when the repository is made."""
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
