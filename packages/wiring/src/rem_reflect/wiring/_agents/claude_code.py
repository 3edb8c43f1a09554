"""Claude Code: hooks and permissions in settings.json."""

from collections.abc import Mapping, Sequence
from typing import Any

from .. import _json_hooks
from .._commands import shell_command, windows_words
from .._json_edits import Document
from .._model import ALL_NEEDS, PERMITTED, SKILLS, AgentSetup, Hook, Need, SharedFile, permitted

_FILE = "settings.json"
_EVENTS = {
    "SessionStart": "session-start",
    "SubagentStart": "subagent-start",
    "UserPromptSubmit": "prompt",
    "PostToolUseFailure": "tool-failed",
    "Stop": "stop",
    "PreToolUse": "before-tool",
    "PostToolUse": "after-tool",
}
_TOOLS: dict[Need, str] = {
    "commands": "Bash|PowerShell",
    # Only older versions have MultiEdit.
    "edits": "Write|Edit|MultiEdit|NotebookEdit",
    "skills": "Skill",
}
_ALLOW = ("permissions", "allow")


def _permissions(commands: Sequence[str], *, windows: bool) -> list[str]:
    tools = ("Bash", "PowerShell") if windows else ("Bash",)
    # The space keeps `rem-reflect lessons` out.
    return [f"{tool}(rem-reflect {words} *)" for tool in tools for words in commands]


def _install(text: str, hook: Hook) -> str:
    wanted = {event: _entry(hook, event, matcher) for event, matcher in _matchers(hook).items()}
    document = _json_hooks.set_to(Document.of(text, "json"), wanted)
    permissions = _permissions(permitted(hook), windows=hook.windows)
    for permission in permissions if hook.permit else ():
        if permission not in _allowed(document):
            document = document.append(_ALLOW, permission)
    return document.text


def _matchers(hook: Hook) -> dict[str, str | None]:
    """The events that we hook, each with the tools that it is limited to."""
    matchers: dict[str, str | None] = dict.fromkeys(
        ("SessionStart", "UserPromptSubmit", "PostToolUseFailure", "Stop")
    )
    if hook.subagents:
        matchers["SubagentStart"] = None
    if tools := "|".join(names for need, names in _TOOLS.items() if need in hook.needs):
        matchers["PreToolUse"] = tools
        if "results" in hook.needs:
            matchers["PostToolUse"] = tools
    return matchers


def _entry(hook: Hook, event: str, matcher: str | None) -> dict[str, Any]:
    if hook.posix_shell:
        return _json_hooks.grouped(shell_command(hook, _EVENTS[event], "claude-code"), matcher)
    # PowerShell would run a command line, and cannot parse ours. An entry with `args` uses no shell.
    program, *arguments = windows_words(hook, _EVENTS[event], "claude-code")
    return _json_hooks.grouped(program, matcher, arguments)


def _remove(text: str) -> str:
    document = Document.of(text, "json")
    for permission in reversed(_permissions(PERMITTED, windows=True)):
        while permission in (allowed := _allowed(document)):
            document = document.delete((*_ALLOW, allowed.index(permission)))
    return _json_hooks.set_to(document, {}).text


def _allowed(document: Document) -> list[object]:
    allowed = document.get(*_ALLOW)
    return allowed if isinstance(allowed, list) else []


def _steps_left(texts: Mapping[str, str], hook: Hook) -> list[str]:
    if Document.of(texts[_FILE], "json").get("disableAllHooks"):
        return [f"No hook runs until you take disableAllHooks out of {_FILE}."]
    return []


SETUP = AgentSetup((SharedFile(_FILE, _install, _remove), *SKILLS), _steps_left, meets=ALL_NEEDS)
