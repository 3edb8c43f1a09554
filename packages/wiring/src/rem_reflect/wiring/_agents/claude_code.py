"""Claude Code: hooks and permissions in settings.json."""

from collections.abc import Mapping

from .. import _json_hooks
from .._commands import shell_command
from .._json_edits import Document
from .._model import PERMITTED, SKILLS, AgentSetup, Hook, SharedFile

_FILE = "settings.json"
_EVENTS = (
    ("SessionStart", "session-start", None),
    ("UserPromptSubmit", "prompt", None),
    ("PostToolUseFailure", "tool-failed", None),
    ("Stop", "stop", None),
    ("PreToolUse", "before-tool", "Bash"),
)
_ALLOW = ("permissions", "allow")
# The space keeps `rem-reflect lessons` out.
_PERMISSIONS = [f"Bash(rem-reflect {words} *)" for words in PERMITTED]


def _install(text: str, hook: Hook) -> str:
    wanted = {
        their_event: _json_hooks.grouped(shell_command(hook, our_event, "claude-code"), matcher)
        for their_event, our_event, matcher in _EVENTS
        if hook.guards or our_event != "before-tool"
    }
    document = _json_hooks.set_to(Document.of(text, "json"), wanted)
    for permission in _PERMISSIONS if hook.permit else ():
        if permission not in _allowed(document):
            document = document.append(_ALLOW, permission)
    return document.text


def _remove(text: str) -> str:
    document = Document.of(text, "json")
    for permission in reversed(_PERMISSIONS):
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


SETUP = AgentSetup((SharedFile(_FILE, _install, _remove), *SKILLS), _steps_left)
