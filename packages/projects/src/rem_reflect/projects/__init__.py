"""Says which project a folder belongs to, the same across worktrees and clones."""

from rem_reflect.projects._ids import NO_PROJECT, from_folder, from_remote, origin_of

# Hooks load this package for the ids alone, so the rest, which needs `re` and `typing`, loads on first use.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from rem_reflect.projects._clues import clues
    from rem_reflect.projects._infer import Folder, infer
else:

    def __getattr__(name: str) -> object:
        if name == "clues":
            from rem_reflect.projects import _clues as module
        elif name in ("Folder", "infer"):
            from rem_reflect.projects import _infer as module
        else:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(module, name)
        return globals()[name]


__all__ = ["NO_PROJECT", "Folder", "clues", "from_folder", "from_remote", "infer", "origin_of"]
