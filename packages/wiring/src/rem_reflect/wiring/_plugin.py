"""The plugin for Claude Code and Codex: its hooks, and whether an agent runs them.

The plugin meets every need. It leaves an event or tool to `setup`'s hook if the agent's settings have one.
"""

import json
import tomllib
from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct

from . import _json_hooks
from ._agents import AGENTS
from ._agents.codex_trust import trusts_ours, trusts_plugin
from ._json_edits import Document
from ._model import ALL_NEEDS, Hook, SharedFile

PLUGIN_NAME = "rem-reflect"
"""The name of the plugin, and of its marketplace."""
_ID = f"{PLUGIN_NAME}@{PLUGIN_NAME}"


class Plugin(Struct, frozen=True):
    """The plugin in one agent. `texts` holds the agent's settings files by name."""

    agent: str
    is_enabled: Callable[[Mapping[str, str]], bool]
    steps: Callable[[Mapping[str, str], str], list[str]]
    """Returns the steps left to the owner, given `texts` and the hooks file of the installed plugin."""

    @property
    def hooks_file(self) -> str:
        """Each agent has its own, which is how the hook knows who runs it."""
        return f"hooks/{self.agent}.json"

    @property
    def installed_hooks_files(self) -> str:
        """A pattern for that file in the agent's folder, with `*` for the version."""
        return f"plugins/cache/{PLUGIN_NAME}/{PLUGIN_NAME}/*/{self.hooks_file}"

    def hooks(self, revision: str) -> dict[str, Any]:
        """The content of the hooks file: all that `setup` could write, calling the plugin's script.

        Codex withdraws its trust when the plugin's files change. `revision` stands for those files in each
        command, so that we can tell this from the command's hash.
        """
        events = {
            event: [self._group(group, tool, revision) for tool in group.get("matcher", "").split("|")]
            for event, [group] in self._written_by_setup().items()
        }
        return {"hooks": events}

    def _group(self, of_setup: dict[str, Any], tool: str, revision: str) -> dict[str, Any]:
        """Our form of one of `setup`'s groups. Each tool has its own, since `setup` may hook only some."""
        event = of_setup["hooks"][0]["command"].split()[1]
        call = f'sh "${{CLAUDE_PLUGIN_ROOT}}/hook.sh" {revision} {self.agent} {event} {tool}'.rstrip()
        # `sh` exits 2 if an update has taken the script away.
        return _json_hooks.grouped(f"{call} 2>/dev/null || true", tool)

    def _written_by_setup(self) -> dict[str, Any]:
        """The groups by event that `setup` writes when checks need everything."""
        file = next(file for file in AGENTS[self.agent].files if isinstance(file, SharedFile))
        written = file.install(file.blank, Hook("rem-reflect-hook", permit=False, checks=ALL_NEEDS))
        return dict(json.loads(written)["hooks"])


def _settings(texts: Mapping[str, str], name: str) -> Document:
    return Document.of(texts.get(name, "").removeprefix("\ufeff").strip() or "{}", "json")


def _enabled_in_claude_code(texts: Mapping[str, str]) -> bool:
    return _settings(texts, "settings.json").get("enabledPlugins", _ID) is True


def _steps_in_claude_code(texts: Mapping[str, str], hooks: str) -> list[str]:
    if _settings(texts, "settings.json").get("disableAllHooks"):
        return ["No hook runs until you take disableAllHooks out of settings.json."]
    return []


def _enabled_in_codex(texts: Mapping[str, str]) -> bool:
    try:
        config = tomllib.loads(texts["config.toml"])
        return bool(
            config["plugins"][_ID].get("enabled", True) and config.get("features", {}).get("plugins", True)
        )
    except (ValueError, KeyError, TypeError, AttributeError):
        return False


def _steps_in_codex(texts: Mapping[str, str], hooks: str) -> list[str]:
    config = texts["config.toml"]
    if trusts_ours(_settings(texts, "hooks.json"), config) and trusts_plugin(
        Document.of(hooks, "json"), f"{_ID}:hooks/codex.json", config
    ):
        return []
    return ["Start Codex, type /hooks and trust the rem-reflect hooks. Until then it skips them silently."]


PLUGINS = {
    plugin.agent: plugin
    for plugin in (
        Plugin("claude-code", _enabled_in_claude_code, _steps_in_claude_code),
        Plugin("codex", _enabled_in_codex, _steps_in_codex),
    )
}
