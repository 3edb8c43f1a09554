"""The owner's ssh host aliases. Running `ssh -G` instead would run the commands of `Match exec` lines."""

import os
from collections.abc import Iterator

from rem_reflect import projects

from . import folders


def real_host(alias: str) -> str:
    """The host that `alias` stands for in `~/.ssh/config`, or else `alias`."""
    config = _text(os.path.join(folders.home(), ".ssh", "config"))
    return projects.ssh_host_name(alias, config, _included) if config else alias


def _included(pattern: str) -> Iterator[str]:
    import glob  # Hooks load this module, and few of them come this far.

    pattern = os.path.join(glob.escape(folders.home()), ".ssh", os.path.expanduser(pattern))
    return map(_text, sorted(glob.glob(pattern)))


def _text(path: str) -> str:
    if not os.path.isfile(path):
        return ""
    try:
        with open(path, encoding="utf-8-sig", errors="replace") as file:
            return file.read(1 << 20)
    except OSError:
        return ""
