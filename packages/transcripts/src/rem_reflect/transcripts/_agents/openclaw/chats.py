"""Who sent a message to OpenClaw.

- `senderIsOwner` is true only for a sender on OpenClaw's own owner list, and older releases do not write it.
- The session's key shows a group, but not a stranger: all direct messages may share the main session.
- The oldest records name the sender and the kind of chat only in blocks of JSON before the text.
"""

import re

from ..._decoding import text_of
from ..._events import ChatMessage, Prompt
from .records import Message, Sender
from .wording import details

_CHAT_KEY = re.compile(r"agent:[^:]+:([^:]+):(?:[^:]+:)?(group|channel|direct|dm):")


def spoken(prompt: Prompt, message: Message, session_key: str) -> Prompt | ChatMessage:
    """`prompt` if the record shows it to be the owner's. Otherwise the same words, with their sender."""
    recorded = message.sender or Sender()
    if recorded.sender_is_owner:
        return prompt
    text, key = text_of(message.content), _CHAT_KEY.match(session_key)
    chat = details(text, "Conversation info")
    in_group = bool(
        (key and key[2] in ("group", "channel"))
        or chat.get("is_group_chat")
        or chat.get("group_subject")
        or chat.get("chat_type") in ("group", "channel")
    )
    nested = chat.get("sender")
    named = nested if isinstance(nested, dict) else details(text, "Sender")
    sender = str(recorded.sender_id or chat.get("sender_id") or named.get("id") or "")
    doubted = in_group or recorded.sender_is_owner is False or bool(recorded.sender_id)
    if not (doubted or chat.get("sender_id") or (chat and sender)):
        return prompt
    platform = (recorded.transport and recorded.transport.channel) or (key[1] if key else "")
    words = (prompt.session, prompt.key, prompt.line, prompt.at, prompt.text)
    return ChatMessage(*words, platform if sender else "", sender, presumed_owner=not doubted)
