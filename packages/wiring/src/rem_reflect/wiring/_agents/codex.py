"""Codex: hooks.json, and a rules file that permits our commands."""

from collections.abc import Mapping

from .. import _json_hooks
from .._commands import keeping_approval, portable_command, shell_command
from .._json_edits import Document
from .._model import ALL_NEEDS, SKILLS, AgentSetup, Hook, OwnFile, SharedFile
from .codex_trust import trusts_ours

_FILE, _CONFIG = "hooks.json", "config.toml"
_EVENTS = {
    "SessionStart": "session-start",
    "SubagentStart": "subagent-start",
    "UserPromptSubmit": "prompt",
    # It fires for every result, so it serves checks too.
    "PostToolUse": "tool-failed",
    "Stop": "stop",
    "PreToolUse": "before-tool",
}


def _install(text: str, hook: Hook) -> str:
    command = portable_command if hook.windows else shell_command
    document = Document.of(text, "json")
    present = [document.get(*path, "command") for path in _json_hooks.ours(document)]
    wanted = {
        event: _json_hooks.grouped(keeping_approval(command, hook, _EVENTS[event], "codex", present), matcher)
        for event, matcher in _matchers(hook).items()
    }
    return _json_hooks.set_to(document, wanted).text


def _matchers(hook: Hook) -> dict[str, str | None]:
    """The events that we hook, each with the tools that it is limited to. Codex reads a skill by a command."""
    tools = "Bash|apply_patch" if "edits" in hook.needs else "Bash"
    results = tools if "results" in hook.needs else "Bash"
    always = {
        "SessionStart": None,
        "UserPromptSubmit": None,
        "PostToolUse": results,
        "Stop": None,
    }
    if hook.subagents:
        always["SubagentStart"] = None
    return always | {"PreToolUse": tools} if hook.needs else always


def _remove(text: str) -> str:
    return _json_hooks.set_to(Document.of(text, "json"), {}).text


def _steps_left(texts: Mapping[str, str], hook: Hook) -> list[str]:
    text = texts[_FILE]
    stays = hook.is_installed or _install(text, hook) == text
    if stays and trusts_ours(Document.of(text, "json"), texts[_CONFIG]):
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
    meets=ALL_NEEDS,
)
