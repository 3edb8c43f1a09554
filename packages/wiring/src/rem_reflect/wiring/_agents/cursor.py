"""Cursor: flat lists in hooks.json."""

from .. import _json_hooks
from .._commands import TIMEOUT, portable_command
from .._json_edits import Document
from .._model import ALL_NEEDS, SKILLS, AgentSetup, Hook, SharedFile

# Cursor does not say which of its two tool events a non-zero exit fires. Checks take results from both.
_EVENTS = {
    "sessionStart": "session-start",
    "beforeSubmitPrompt": "prompt",
    "postToolUseFailure": "tool-failed",
    "postToolUse": "tool-failed",
}
_TOOLS = {"commands": "Shell", "edits": "Write|Delete", "skills": "Read"}


def _entry(hook: Hook, event: str) -> dict[str, object]:
    return {"command": portable_command(hook, event, "cursor"), "timeout": TIMEOUT}


def _install(text: str, hook: Hook) -> str:
    document = Document.of(text, "json-with-comments")
    if document.get("version") is None:
        document = document.put(("version",), 1)
    wanted = {their_event: _entry(hook, our_event) for their_event, our_event in _EVENTS.items()}
    if tools := "|".join(names for need, names in _TOOLS.items() if need in hook.needs):
        wanted["preToolUse"] = _entry(hook, "before-tool") | {"matcher": tools}
    if "finishing" in hook.needs:
        wanted["stop"] = _entry(hook, "stop")
    return _json_hooks.set_to(document, wanted).text


def _remove(text: str) -> str:
    return _json_hooks.set_to(Document.of(text, "json-with-comments"), {}).text


SETUP = AgentSetup(
    (SharedFile("hooks.json", _install, _remove, blank='{\n  "version": 1\n}\n'), *SKILLS), meets=ALL_NEEDS
)
