"""Splits a shell command line into its simple commands, and matches them against a known mistake."""

from rem_reflect.shell._folders import folder_after as folder_after
from rem_reflect.shell._programs import base_name as base_name
from rem_reflect.shell._programs import program_name as program_name

# A hook reads no line that its checks do not name, so these load on first use.
_LAZY_MODULES = {
    "Mistake": "_match",
    "matches": "_match",
    "Invocation": "_parse",
    "parse": "_parse",
    "Command": "_split",
    "split": "_split",
    "matches_stars": "_wildcards",
}
TYPE_CHECKING = False
if TYPE_CHECKING:
    from rem_reflect.shell._match import Mistake as Mistake
    from rem_reflect.shell._match import matches
    from rem_reflect.shell._parse import Invocation as Invocation
    from rem_reflect.shell._parse import parse as parse
    from rem_reflect.shell._split import Command, split
    from rem_reflect.shell._wildcards import matches_stars as matches_stars
else:

    def __getattr__(name: str) -> object:
        if name not in _LAZY_MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = __import__(f"{__name__}.{_LAZY_MODULES[name]}", fromlist=[name])
        # Kept here, so that only the first use comes this way.
        globals()[name] = getattr(module, name)
        return globals()[name]


__all__ = ["Command", "matches", "split"]
