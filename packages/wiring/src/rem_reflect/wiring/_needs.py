"""What a check needs of an agent's hooks."""

from collections.abc import Iterator
from itertools import combinations

from msgspec.structs import replace

from rem_reflect import checks

from ._model import ALL_NEEDS, Hook, Need

_NEED_OF_EVENT: dict[str, Need] = {
    "command": "commands",
    "edit": "edits",
    "skill": "skills",
    "result": "results",
    "finish": "finishing",
}


def check_needs(sentence: str) -> frozenset[Need]:
    """What the check needs. A text that is no check needs nothing."""
    check = checks.parse(sentence)
    events = check.needs if isinstance(check, checks.Check) else ()
    return frozenset(need for event, need in _NEED_OF_EVENT.items() if event in events)


def with_other_checks(hook: Hook) -> Iterator[Hook]:
    """Each hook that `setup` could have installed for other checks and guards. All need `commands`."""
    others = sorted(ALL_NEEDS - {"commands"})
    for size in range(len(others) + 1):
        for chosen in combinations(others, size):
            for guards in (False, True):
                yield replace(hook, guards=guards, checks=frozenset(("commands", *chosen)))
