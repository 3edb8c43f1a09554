"""Whether each agent's hooks are in place. Reads a few files and starts nothing."""

from itertools import chain
from typing import Literal

from msgspec.structs import replace

from rem_reflect import wiring
from rem_reflect.host.files import decoded

from ...context import Context
from ...refusal import Refused
from . import contents, launchers, places, plugin_state

State = Literal["installed", "missing", "outdated", "unreadable"]


def hook_states(context: Context) -> dict[str, State]:
    """The state of the hooks of each agent on this machine. The plugin, and entries merged by hand, count."""
    accepted_hooks = _accepted_hooks(context)
    found = {agent: _state(context, agent, accepted_hooks) for agent in places.installed_agents(context.home)}
    for agent, state in found.items():
        if state in ("missing", "outdated") and has_plugin(context, agent):
            found[agent] = "installed"
    return found


def has_plugin(context: Context, agent: str) -> bool:
    """Whether the plugin fills in for what `setup` has not hooked. It would give way to a stale launcher."""
    is_launcher_stale = launchers.path(context, launchers.HOOK).exists() and not launchers.is_current(
        context, launchers.HOOK
    )
    return not is_launcher_stale and plugin_state.steps_left(context, agent) is not None


def hook_meeting(context: Context, agent: str, needs: frozenset[wiring.Need]) -> wiring.Hook | None:
    """The hook that is installed in the agent, if it meets `needs`. It may fall short of other checks'."""
    accepted_hooks = _accepted_hooks(context)
    if _state(context, agent, accepted_hooks) in ("missing", "unreadable"):
        return None
    earlier = (each for hook in accepted_hooks for each in wiring.with_other_checks(hook))
    candidates = (
        replace(hook, subagents=subagents)
        for hook in chain(accepted_hooks, earlier)
        if needs <= hook.needs
        for subagents in (True, False)
    )
    files = _hook_files(context, agent)
    exact = next((hook for hook in candidates if all(_is_up_to_date(*file, [hook]) for file in files)), None)
    if exact or needs != {"commands"}:
        return exact
    # What an earlier version installed for a guard still stops commands.
    for_commands = (
        replace(hook, guards=True, checks=frozenset(), is_installed=True) for hook in accepted_hooks
    )
    return next((hook for hook in for_commands if _hooks_commands(context, agent, hook)), None)


def _hooks_commands(context: Context, agent: str, hook: wiring.Hook) -> bool:
    """Whether every profile of the agent asks `hook` before a shell command, and has the files that go with it."""
    for folder in places.folders(agent, context.home):
        targets = [target for target in places.files_in(agent, folder, context.home) if target.is_hook]
        files = [(target, contents.read(target.path)) for target in targets]
        others = [
            (target, content)
            for target, content in files
            if not wiring.hooks_commands(target.file, decoded(content or b""), agent, hook)
        ]
        if others == files or not all(_is_in_place(*file, hook) for file in others):
            return False
    return True


def _is_in_place(target: places.AgentFile, content: bytes | None, hook: wiring.Hook) -> bool:
    """Whether the agent's settings are up to date, or a file of our own is there in any version."""
    return _is_up_to_date(target, content, [hook]) if target.is_shared else content is not None


def _accepted_hooks(context: Context) -> list[wiring.Hook]:
    hooks = [launchers.hook(context, direct=True, permit=False)]
    if launchers.is_current(context, launchers.HOOK):
        hooks.insert(0, launchers.hook(context, permit=False))
    return hooks


def _hook_files(context: Context, agent: str) -> list[tuple[places.AgentFile, bytes | None]]:
    targets = [target for target in places.all_files([agent], context.home) if target.is_hook]
    return [(target, contents.read(target.path)) for target in targets]


def _state(context: Context, agent: str, accepted_hooks: list[wiring.Hook]) -> State:
    try:
        files = _hook_files(context, agent)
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
