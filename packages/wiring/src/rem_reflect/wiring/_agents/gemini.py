"""Gemini CLI: hooks in settings.json, and a policy file that permits our commands."""

from collections.abc import Mapping
from typing import Any

from .. import _json_hooks
from .._commands import TIMEOUT, portable_command, shell_command
from .._json_edits import Document
from .._model import ALL_NEEDS, SKILLS, AgentSetup, Hook, Need, OwnFile, SharedFile

_FILE = "settings.json"
_EVENTS = {
    "SessionStart": "session-start",
    "BeforeAgent": "prompt",
    # It fires for every result, so it serves checks too.
    "AfterTool": "tool-failed",
    "AfterAgent": "stop",
    "BeforeTool": "before-tool",
}
_TOOLS: dict[Need, str] = {
    "commands": "run_shell_command",
    "edits": "write_file|replace",
    "skills": "activate_skill",
}


def _document(text: str) -> Document:
    return Document.of(text, "json-with-comments")


def _install(text: str, hook: Hook) -> str:
    wanted = {event: _entry(hook, event, matcher) for event, matcher in _matchers(hook).items()}
    return _json_hooks.set_to(_document(text), wanted).text


def _matchers(hook: Hook) -> dict[str, str | None]:
    """The events that we hook, each with the tools that it is limited to."""
    tools = "|".join(names for need, names in _TOOLS.items() if need in hook.needs)
    results = tools if "results" in hook.needs else _TOOLS["commands"]
    always = {"SessionStart": None, "BeforeAgent": None, "AfterTool": results, "AfterAgent": None}
    return always | {"BeforeTool": tools} if tools else always


def _entry(hook: Hook, event: str, matcher: str | None) -> dict[str, Any]:
    command = portable_command if hook.windows else shell_command
    entry = _json_hooks.grouped(command(hook, _EVENTS[event], "gemini"), matcher)
    # Its timeouts are in milliseconds, and it shows a hook's name while the hook runs.
    entry["hooks"][0] |= {"timeout": TIMEOUT * 1000, "name": "rem-reflect"}
    return entry


def _remove(text: str) -> str:
    return _json_hooks.set_to(_document(text), {}).text


def _steps_left(texts: Mapping[str, str], hook: Hook) -> list[str]:
    document = _document(texts[_FILE])
    if document.get("hooksConfig", "enabled") is False:
        return [f"No hook runs until you set hooksConfig.enabled to true in {_FILE}."]
    disabled = document.get("hooksConfig", "disabled")
    if isinstance(disabled, list) and "rem-reflect" in disabled:
        return ["Start Gemini CLI and type /hooks enable rem-reflect. Until then it skips our hooks."]
    return []


SETUP = AgentSetup(
    (
        SharedFile(_FILE, _install, _remove),
        OwnFile("policies/rem-reflect.toml", "gemini-policy.toml.txt", is_hook=False),
        *SKILLS,
    ),
    _steps_left,
    meets=ALL_NEEDS,
)
