"""Says which project a folder belongs to, the same across worktrees and clones."""

from ._ids import NO_PROJECT, from_folder, from_remote, origin_of
from ._locating import Checkout, locate

# Hooks need only the names above, so the rest loads on first use.
_LATE = {
    "clues": "_clues",
    "Folder": "_infer",
    "infer": "_infer",
    "Settlement": "_settling",
    "Start": "_settling",
    "follow_remotes": "_settling",
    "settle": "_settling",
}
TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._clues import clues
    from ._infer import Folder, infer
    from ._settling import Settlement, Start, follow_remotes, settle
else:

    def __getattr__(name: str) -> object:
        if name not in _LATE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(__import__(f"{__name__}.{_LATE[name]}", fromlist=[name]), name)


__all__ = [
    "NO_PROJECT",
    "Checkout",
    "Folder",
    "Settlement",
    "Start",
    "clues",
    "follow_remotes",
    "from_folder",
    "from_remote",
    "infer",
    "locate",
    "origin_of",
    "settle",
]
