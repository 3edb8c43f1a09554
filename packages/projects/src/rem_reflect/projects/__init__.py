"""Says which project a folder belongs to, the same across worktrees and clones."""

from ._ids import FOLDER_PREFIX as FOLDER_PREFIX
from ._ids import NO_PROJECT, from_folder, from_remote, origin_of
from ._locating import Checkout, locate
from ._spellings import is_remote as is_remote

# Hooks need only the names above, so the rest loads on first use.
_ON_FIRST_USE = {
    "clues": "_clues",
    "Folder": "_infer",
    "infer": "_infer",
    "projects_named": "_naming",
    "renames": "_renames",
    "same_names": "_same_names",
    "ssh_host_name": "_ssh_config",
    "Settlement": "_settling",
    "Start": "_settling",
    "follow_remotes": "_settling",
    "settle": "_settling",
    "EXCLUDED": "_skipping",
    "ONE_SHOT": "_skipping",
    "ONE_SHOT_FOLDER": "_skipping",
    "is_excluded": "_skipping",
    "reason_to_skip": "_skipping",
}
TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._clues import clues
    from ._infer import Folder, infer
    from ._naming import projects_named as projects_named
    from ._renames import renames as renames
    from ._same_names import same_names as same_names
    from ._settling import Settlement, Start, follow_remotes, settle
    from ._skipping import EXCLUDED, ONE_SHOT, ONE_SHOT_FOLDER, is_excluded, reason_to_skip
    from ._ssh_config import ssh_host_name as ssh_host_name
else:

    def __getattr__(name: str) -> object:
        if name not in _ON_FIRST_USE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(__import__(f"{__name__}.{_ON_FIRST_USE[name]}", fromlist=[name]), name)


__all__ = [
    "EXCLUDED",
    "NO_PROJECT",
    "ONE_SHOT",
    "ONE_SHOT_FOLDER",
    "Checkout",
    "Folder",
    "Settlement",
    "Start",
    "clues",
    "follow_remotes",
    "from_folder",
    "from_remote",
    "infer",
    "is_excluded",
    "locate",
    "origin_of",
    "reason_to_skip",
    "settle",
]
