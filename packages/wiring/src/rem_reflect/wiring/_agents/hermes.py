"""Hermes: shell hooks in each profile's config.yaml. It splits a command into words and uses no shell."""

import json
from collections.abc import Mapping
from typing import Any

from .._commands import TIMEOUT, keeping_approval, portable_command
from .._model import ALL_NEEDS, SKILLS, AgentSetup, Hook, OwnFile, SharedFile, Unusable

_FILE, _APPROVALS = "config.yaml", "shell-hooks-allowlist.json"
_TOOLS = {"commands": "terminal", "edits": "write_file|patch", "skills": "skill_view"}


def _wanted(text: str, hook: Hook) -> dict[str, dict[str, Any]]:
    from .._yaml_hooks import our_commands

    present = our_commands(text)

    def entry(event: str) -> dict[str, Any]:
        return {
            "command": keeping_approval(portable_command, hook, event, "hermes", present),
            "timeout": TIMEOUT,
        }

    wanted = {"pre_llm_call": entry("prompt")}
    if tools := "|".join(names for need, names in _TOOLS.items() if need in hook.needs):
        wanted["pre_tool_call"] = entry("before-tool") | {"matcher": tools}
        if "results" in hook.needs:
            wanted["post_tool_call"] = entry("after-tool") | {"matcher": tools}
    if "finishing" in hook.needs:
        wanted["pre_verify"] = entry("stop")
    return wanted


def _set_to(text: str, wanted: dict[str, dict[str, Any]]) -> str:
    # Imported here, so that the YAML parser is loaded only for Hermes.
    from .._yaml_hooks import set_to

    return set_to(text, wanted)


def _plugin_step(texts: Mapping[str, str]) -> list[str]:
    """The step that turns our plugin on, unless the owner has turned it on or off."""
    from .._yaml_hooks import load

    try:
        plugins = load(texts.get(_FILE, "")).get("plugins")
    except Unusable:
        return []
    lists = [plugins.get("enabled"), plugins.get("disabled")] if isinstance(plugins, dict) else []
    if any(isinstance(names, list) and "rem-reflect" in names for names in lists):
        return []
    return ["For the lesson about a failed command to reach Hermes, run: hermes plugins enable rem-reflect"]


def _steps_left(texts: Mapping[str, str], hook: Hook) -> list[str]:
    try:
        approved = [(each["event"], each["command"]) for each in json.loads(texts[_APPROVALS])["approvals"]]
    except (ValueError, KeyError, TypeError):
        approved = []
    if all((event, entry["command"]) in approved for event, entry in _wanted(texts[_FILE], hook).items()):
        return []
    return ["Start Hermes in a terminal and approve the rem-reflect hook. Until then it skips it silently."]


_CONFIG = SharedFile(
    _FILE, lambda text, hook: _set_to(text, _wanted(text, hook)), lambda text: _set_to(text, {}), blank=""
)
# Hermes loads a plugin only once the owner has enabled it. Nothing else depends on this one.
_PLUGIN = (
    OwnFile("plugins/rem-reflect/__init__.py", "hermes-plugin.py.txt", is_hook=False),
    OwnFile("plugins/rem-reflect/plugin.yaml", "hermes-plugin.yaml", is_hook=False),
)
SETUP = AgentSetup(
    (_CONFIG, *_PLUGIN, *SKILLS),
    _steps_left,
    reads=(_APPROVALS,),
    meets=ALL_NEEDS,
    optional_steps=_plugin_step,
)
