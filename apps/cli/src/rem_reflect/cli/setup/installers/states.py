"""Whether each agent's hooks are in place. Reads a few files and starts nothing."""

from typing import Literal

from rem_reflect import wiring

from ...context import Context
from ...refusal import Refused
from . import contents, launchers, places

State = Literal["installed", "missing", "outdated", "unreadable"]


def hook_states(context: Context) -> dict[str, State]:
    """For the agents found on this machine. Entries merged by hand count too."""
    working = [launchers.hook(context, direct=True, permit=False)]
    if launchers.is_current(context, launchers.HOOK):
        working.insert(0, launchers.hook(context, permit=False))
    return {agent: _state(context, agent, working) for agent in places.found(context.home)}


def _state(context: Context, agent: str, working: list[wiring.Hook]) -> State:
    targets = [target for target in places.every_target([agent], context.home) if target.is_hook]
    try:
        files = [(target, contents.read(target.path)) for target in targets]
        if all(any(contents.with_ours(t, now, hook) == now for hook in working) for t, now in files):
            return "installed"
        return "missing" if all(contents.without_ours(t, now) == now for t, now in files) else "outdated"
    except Refused:
        return "unreadable"
