"""Whether a file that any version of `setup` wrote has our hook before shell commands."""

import json
from typing import Any

from msgspec.structs import replace

from . import _json_hooks
from ._commands import argv, portable_command, shell_command
from ._json_edits import Document
from ._model import Hook, OwnFile, SharedFile, Unusable

# Each agent's name for the event before a tool call, and for its shell tool.
_SHELL_TOOLS = (
    ("PreToolUse", "Bash"),
    ("preToolUse", "Shell"),
    ("pre_tool_call", "terminal"),
    ("BeforeTool", "run_shell_command"),
)


def hooks_commands(file: SharedFile | OwnFile, text: str, agent: str, hook: Hook) -> bool:
    """Whether the file has the agent ask `hook` before a shell command, however outdated the rest is."""
    forms = (hook, replace(hook, home=""))
    if isinstance(file, OwnFile):
        return any(f'"argv": {json.dumps(argv(form))}, "guards": true' in text for form in forms)
    lines = [line(form, "before-tool", agent) for line in (shell_command, portable_command) for form in forms]
    events = _events(file, text.removeprefix("\ufeff"))
    return any(
        handler.get("command") in lines and not _json_hooks.missed_tools(entry.get("matcher"), tool)
        for event, tool in _SHELL_TOOLS
        for entry in _mappings(events.get(event))
        for handler in (entry, *_mappings(entry.get("hooks")))
    )


def _events(file: SharedFile, text: str) -> dict[str, Any]:
    """The `hooks` of a settings file. Empty if it has none or cannot be parsed."""
    try:
        if file.name.endswith(".yaml"):
            # Imported here, so that the YAML parser is loaded only when it is needed.
            from ._yaml_hooks import load

            events = load(text).get("hooks")
        else:
            events = Document.of(text, "json-with-comments").get("hooks")
    except Unusable:
        return {}
    return events if isinstance(events, dict) else {}


def _mappings(value: object) -> list[dict[str, Any]]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []
