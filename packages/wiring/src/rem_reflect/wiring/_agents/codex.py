"""Codex: hooks.json, and a rules file that permits our commands."""

import tomllib
from collections.abc import Mapping

from .. import _json_hooks
from .._commands import for_any, for_shell
from .._json_edits import Document
from .._model import SKILLS, Agent, Hook, OwnFile, SharedFile

_FILE, _CONFIG = "hooks.json", "config.toml"
_EVENTS = (
    ("SessionStart", "session-start", None),
    ("UserPromptSubmit", "prompt", None),
    ("PostToolUse", "tool-failed", "Bash"),
    ("Stop", "stop", None),
    ("PreToolUse", "before-tool", "Bash"),
)


def _install(text: str, hook: Hook) -> str:
    command = for_any if hook.windows else for_shell
    wanted = {
        theirs: _json_hooks.grouped(command(hook, ours, "codex"), matcher)
        for theirs, ours, matcher in _EVENTS
        if hook.guards or ours != "before-tool"
    }
    return _json_hooks.set_to(Document.of(text, "json"), wanted).text


def _remove(text: str) -> str:
    return _json_hooks.set_to(Document.of(text, "json"), {}).text


def _trusted(config: str) -> set[str]:
    """Codex files each approval under `<file>:<event>:<group>:<index>`."""
    try:
        states = tomllib.loads(config)["hooks"]["state"].items()
        keys = [key for key, state in states if "trusted_hash" in state and state.get("enabled", True)]
    except (ValueError, KeyError, TypeError, AttributeError):
        return set()
    return {key.rpartition(f"{_FILE}:")[2].replace("_", "").lower() for key in keys}


def _steps(texts: Mapping[str, str], hook: Hook) -> list[str]:
    text = texts[_FILE]
    places = {f"{p[1]}:{p[2]}:{p[-1]}".lower() for p in _json_hooks.ours(Document.of(text, "json"))}
    if _install(text, hook) == text and places <= _trusted(texts[_CONFIG]):
        return []
    return ["Start Codex, type /hooks and trust the rem-reflect hooks. Until then it skips them silently."]


AGENT = Agent(
    (
        SharedFile(_FILE, _install, _remove),
        OwnFile("rules/rem-reflect.rules", "codex.rules", is_hook=False),
        *SKILLS,
    ),
    _steps,
    reads=(_CONFIG,),
    after_removal="Hooks that stood after ours have moved up. Type /hooks in Codex to trust them again.",
)
