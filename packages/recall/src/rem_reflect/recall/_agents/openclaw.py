"""OpenClaw: the format of our extensions, and `origin`, which says where the turn came from.

A plugin that sends no `origin` could be serving anybody. All direct messages may share one session, and
groups can be put there too, so the session's key alone never shows that a chat is private.
"""

from .._model import Chat, Request
from . import extension
from ._fields import text_at

EVENTS, CAP, size = extension.EVENTS, extension.CAP, extension.size
ALWAYS_ANSWERS_JSON, NEEDS_FOLDER_NOTED = extension.ALWAYS_ANSWERS_JSON, extension.NEEDS_FOLDER_NOTED
answer, refusal = extension.answer, extension.refusal
# OpenClaw's own screens, which need the Gateway's credentials.
_LOCAL = ("webchat", "tui", "cli")


def request(payload: dict[str, object]) -> Request:
    return extension.request(payload)._replace(chat=_chat(payload.get("origin")))


def _chat(origin: object) -> Chat | None:
    if not isinstance(origin, dict):
        return Chat()
    channel, sender, key = (text_at(origin, name) for name in ("channel", "sender", "session_key"))
    in_group = ":group:" in key or ":channel:" in key
    if not sender and (text_at(origin, "trigger") not in ("", "user", "manual") or origin.get("relayed")):
        return Chat()
    if channel in _LOCAL or not (channel or sender):
        return Chat() if in_group or ":cron:" in key or ":hook:" in key else None
    direct = ":direct:" in key or ":dm:" in key or text_at(origin, "chat") == sender
    listed = origin.get("owners")
    owners = tuple(map(str, listed)) if isinstance(listed, list) else ()
    return Chat(channel, sender, direct and not in_group, owners)
