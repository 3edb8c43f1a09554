"""Whether each agent's hooks are in place. Reads a few files and starts nothing."""

from typing import Literal

from rem_reflect import wiring

from ...context import Context
from ...refusal import Refused
from . import contents, launchers, places

State = Literal["installed", "missing", "outdated", "unreadable"]


def hook_states(context: Context) -> dict[str, State]:
    """The state of the hooks of each agent on this machine. Entries merged by hand count as installed."""
    accepted_hooks = [launchers.hook(context, direct=True, permit=False)]
    if launchers.is_current(context, launchers.HOOK):
        accepted_hooks.insert(0, launchers.hook(context, permit=False))
    return {agent: _state(context, agent, accepted_hooks) for agent in places.installed_agents(context.home)}


def _state(context: Context, agent: str, accepted_hooks: list[wiring.Hook]) -> State:
    targets = [target for target in places.all_files([agent], context.home) if target.is_hook]
    try:
        files = [(target, contents.read(target.path)) for target in targets]
        if all(_is_up_to_date(target, content, accepted_hooks) for target, content in files):
            return "installed"
        if all(contents.without_ours(target, content) == content for target, content in files):
            return "missing"
        return "outdated"
    except Refused:
        return "unreadable"


def _is_up_to_date(target: places.AgentFile, content: bytes | None, hooks: list[wiring.Hook]) -> bool:
    """Whether installing one of `hooks` would leave the file unchanged."""
    return any(contents.with_ours(target, content, hook) == content for hook in hooks)
