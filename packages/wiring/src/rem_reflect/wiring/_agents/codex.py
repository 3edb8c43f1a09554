"""Codex: hooks.json, and a rules file that permits our commands."""

import tomllib
from collections.abc import Mapping

from .. import _json_hooks
from .._commands import keeping_approval, portable_command, shell_command
from .._json_edits import Document
from .._model import SKILLS, AgentSetup, Hook, OwnFile, SharedFile

_FILE, _CONFIG = "hooks.json", "config.toml"
_EVENTS = (
    ("SessionStart", "session-start", None),
    ("UserPromptSubmit", "prompt", None),
    ("PostToolUse", "tool-failed", "Bash"),
    ("Stop", "stop", None),
    ("PreToolUse", "before-tool", "Bash"),
)


def _install(text: str, hook: Hook) -> str:
    command = portable_command if hook.windows else shell_command
    document = Document.of(text, "json")
    present = [document.get(*path, "command") for path in _json_hooks.ours(document)]
    wanted = {
        their_event: _json_hooks.grouped(
            keeping_approval(command, hook, our_event, "codex", present), matcher
        )
        for their_event, our_event, matcher in _EVENTS
        if hook.guards or our_event != "before-tool"
    }
    return _json_hooks.set_to(document, wanted).text


def _remove(text: str) -> str:
    return _json_hooks.set_to(Document.of(text, "json"), {}).text


def _trusted_hooks(config: str) -> set[str]:
    """The hooks that the owner has trusted. Codex keys each one as `<file>:<event>:<group>:<index>`."""
    try:
        states = tomllib.loads(config)["hooks"]["state"].items()
        keys = [key for key, state in states if "trusted_hash" in state and state.get("enabled", True)]
    except (ValueError, KeyError, TypeError, AttributeError):
        return set()
    return {key.rpartition(f"{_FILE}:")[2].replace("_", "").lower() for key in keys}


def _steps_left(texts: Mapping[str, str], hook: Hook) -> list[str]:
    text = texts[_FILE]
    paths = _json_hooks.ours(Document.of(text, "json"))
    our_hooks = {f"{path[1]}:{path[2]}:{path[-1]}".lower() for path in paths}
    if _install(text, hook) == text and our_hooks <= _trusted_hooks(texts[_CONFIG]):
        return []
    return ["Start Codex, type /hooks and trust the rem-reflect hooks. Until then it skips them silently."]


SETUP = AgentSetup(
    (
        SharedFile(_FILE, _install, _remove),
        OwnFile("rules/rem-reflect.rules", "codex.rules", is_hook=False),
        *SKILLS,
    ),
    _steps_left,
    reads=(_CONFIG,),
    after_removal="Hooks that stood after ours have moved up. Type /hooks in Codex to trust them again.",
)
