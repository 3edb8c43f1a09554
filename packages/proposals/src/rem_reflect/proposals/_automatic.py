"""What takes effect without the owner's verdict."""

from typing import Literal, TypeAlias

Origin: TypeAlias = Literal["judged rule", "captured memory", "written memory", "slot edit"]

_AT_ONCE_IF: dict[Origin, Literal["opted in", "by the owner or for one project"]] = {
    "judged rule": "opted in",
    "captured memory": "opted in",
    "written memory": "by the owner or for one project",
    "slot edit": "by the owner or for one project",
}


def takes_effect_at_once(
    origin: Origin,
    *,
    opted_in: bool = False,
    overruled: bool = False,
    by_agent: bool = True,
    everywhere: bool = True,
) -> bool:
    """Whether a change takes effect now. If not, it waits in the queue.

    `opted_in`: the origin's setting is on (`auto_apply`, or `memory.capture = "auto"`).
    `overruled`: the owner has rejected an earlier rule from the same finding, so the next is theirs to decide.
    `everywhere`: the change reaches every project.
    """
    if _AT_ONCE_IF[origin] == "opted in":
        return opted_in and not overruled
    return not (by_agent and everywhere)
