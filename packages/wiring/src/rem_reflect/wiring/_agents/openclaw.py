"""OpenClaw: a plugin, and its entry in the JSON5 config."""

from collections.abc import Mapping

from .._json_edits import Document
from .._model import ALL_NEEDS, SKILLS, AgentSetup, Hook, OwnFile, SharedFile

_FILE, _ID = "openclaw.json", "rem-reflect"
_ENTRY = ("plugins", "entries", _ID)
# If this list has entries, only those plugins load. So we never create it, and never leave it empty.
_ALLOW = ("plugins", "allow")


def _install(text: str, hook: Hook) -> str:
    document = Document.of(text, "json5").put((*_ENTRY, "enabled"), True)
    document = document.put((*_ENTRY, "hooks", "allowConversationAccess"), True)
    allowed = document.get(*_ALLOW)
    if isinstance(allowed, list) and allowed and _ID not in allowed:
        document = document.append(_ALLOW, _ID)
    return document.text


def _remove(text: str) -> str:
    document = Document.of(text, "json5")
    allowed = document.get(*_ALLOW)
    if isinstance(allowed, list) and _ID in allowed and len(allowed) > 1:
        document = document.delete((*_ALLOW, allowed.index(_ID)))
    return document.delete(_ENTRY).text


def _steps_left(texts: Mapping[str, str], hook: Hook) -> list[str]:
    document = Document.of(texts[_FILE], "json5")
    denied, steps = document.get("plugins", "deny"), []
    if document.get("plugins", "enabled") is False or (isinstance(denied, list) and _ID in denied):
        steps.append(f"The plugin stays off until you change plugins.enabled or plugins.deny in {_FILE}.")
    if _install(document.text, hook) != document.text:
        if document.get("$include") or document.get("plugins", "$include"):
            steps.append(f'If a file that {_FILE} includes has plugins.allow, add "{_ID}" to it.')
        steps.append("Restart the Gateway, if one is running, to load the plugin.")
    return steps


SETUP = AgentSetup(
    (
        # The plugin comes first, since OpenClaw complains of an entry that has none.
        OwnFile("extensions/rem-reflect/index.js", "openclaw-plugin.js"),
        OwnFile("extensions/rem-reflect/package.json", "openclaw-package.json"),
        OwnFile("extensions/rem-reflect/openclaw.plugin.json", "openclaw-manifest.json"),
        SharedFile(_FILE, _install, _remove),
        *SKILLS,
    ),
    _steps_left,
    # OpenClaw's own runner does not send the agent back after an edit. The plugin tells it in the next turn.
    meets=ALL_NEEDS - {"finishing"},
)
