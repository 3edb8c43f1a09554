"""Cursor: flat lists in hooks.json."""

from .. import _json_hooks
from .._commands import TIMEOUT, portable_command
from .._json_edits import Document
from .._model import SKILLS, AgentSetup, Hook, SharedFile

# Cursor does not say which of its two tool events a non-zero exit fires.
_EVENTS = {
    "sessionStart": "session-start",
    "beforeSubmitPrompt": "prompt",
    "postToolUseFailure": "tool-failed",
    "postToolUse": "tool-failed",
}


def _install(text: str, hook: Hook) -> str:
    document = Document.of(text, "json-with-comments")
    if document.get("version") is None:
        document = document.put(("version",), 1)
    wanted = {
        their_event: {"command": portable_command(hook, our_event, "cursor"), "timeout": TIMEOUT}
        for their_event, our_event in _EVENTS.items()
    }
    return _json_hooks.set_to(document, wanted).text


def _remove(text: str) -> str:
    return _json_hooks.set_to(Document.of(text, "json-with-comments"), {}).text


SETUP = AgentSetup((SharedFile("hooks.json", _install, _remove, blank='{\n  "version": 1\n}\n'), *SKILLS))
