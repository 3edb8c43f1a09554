"""GitHub Copilot CLI: flat lists in a file of its `hooks` folder.

It denies a tool call if the hook before it exits with an error. So each entry has a command for both of its
shells, and each exits 0 whatever is missing.
"""

from collections.abc import Mapping

from msgspec.structs import replace

from .. import _json_hooks
from .._commands import TIMEOUT, portable_command, shell_command
from .._json_edits import Document
from .._model import ALL_NEEDS, SKILLS, AgentSetup, Hook, Need, SharedFile

_SETTINGS = "settings.json"
_EVENTS = {
    "sessionStart": "session-start",
    "userPromptSubmitted": "prompt",
    "preToolUse": "before-tool",
    # A command that exits with an error counts as a successful call. Checks take results from both events.
    "postToolUse": "tool-failed",
    "postToolUseFailure": "tool-failed",
    "agentStop": "stop",
}
_TOOLS: dict[Need, str] = {
    "commands": "bash|powershell",
    "edits": "create|edit|apply_patch|str_replace_editor",
    "skills": "skill",
}


def _matchers(hook: Hook) -> dict[str, str | None]:
    """The events that we hook, each with the tools that it is limited to."""
    matchers: dict[str, str | None] = dict.fromkeys(
        ("sessionStart", "userPromptSubmitted", "postToolUseFailure", "agentStop")
    )
    results = hook.needs | {"commands"} if "results" in hook.needs else {"commands"}
    matchers["postToolUse"] = "|".join(names for need, names in _TOOLS.items() if need in results)
    if tools := "|".join(names for need, names in _TOOLS.items() if need in hook.needs):
        matchers["preToolUse"] = tools
    return matchers


def _entry(hook: Hook, event: str, matcher: str | None) -> dict[str, object]:
    command = shell_command(hook, _EVENTS[event], "copilot")
    return ({"matcher": matcher} if matcher else {}) | {"command": command, "timeoutSec": TIMEOUT}


def _install(text: str, hook: Hook) -> str:
    wanted = {event: _entry(hook, event, matcher) for event, matcher in _matchers(hook).items()}
    document = _json_hooks.set_to(Document.of(text, "json").put(("version",), 1), wanted)
    for path in _json_hooks.ours(document):
        on_windows = portable_command(replace(hook, windows=True), _EVENTS[str(path[1])], "copilot")
        document = document.put((*path, "powershell"), f"{on_windows}; exit 0")
    return document.text


def _remove(text: str) -> str:
    return _json_hooks.set_to(Document.of(text, "json"), {}).text


def _steps_left(texts: Mapping[str, str], hook: Hook) -> list[str]:
    if Document.of(texts[_SETTINGS] or "{}", "json-with-comments").get("disableAllHooks"):
        return [f"No hook runs until you take disableAllHooks out of {_SETTINGS}."]
    return []


SETUP = AgentSetup(
    (SharedFile("hooks/rem-reflect.json", _install, _remove, blank='{\n  "version": 1\n}\n'), *SKILLS),
    _steps_left,
    reads=(_SETTINGS,),
    meets=ALL_NEEDS,
)
