"""Who speaks in a session of Hermes's gateway.

- A session names one `user_id`. A direct chat is that user's alone, and so by default is a group session.
- A thread, or a group so configured, is shared. Its key then ends with the chat or the thread, not the user,
  and each message starts with `[name] `. Anyone can take any name, so such a message has no known sender.
- The channel's history and the message that is replied to are put before the sender's own words.
"""

import re

from ..._columns import text_in
from ..._formats import Columns

# For rows that name no user. Any other `source` may be a tag that the owner gave on the command line.
_PLATFORMS = re.compile(
    "telegram|discord|whatsapp(_cloud)?|slack|signal|mattermost|matrix|homeassistant|email|sms|dingtalk"
    "|api_server|(msgraph_)?webhook|feishu|wecom(_callback)?|weixin|bluebubbles|qqbot|yuanbao|relay"
)
_LOCAL = ("cli", "tui", "desktop", "acp", "local")
_NAME = re.compile(r"\[[^\n]{1,300}?\]\s")
_QUOTE_STARTS = ('[Replying to: "', '[Replying to your previous message: "')


def is_chat(session: Columns) -> bool:
    source = text_in(session, "source")
    has_peer = session.get("user_id") or session.get("chat_type")
    return source not in _LOCAL and bool(has_peer or _PLATFORMS.fullmatch(source))


def own_words(text: str) -> str:
    """The message without history or a quote. Others can write the closing marks too, so the last one counts."""
    if text.startswith(_QUOTE_STARTS):
        _, closed, rest = text.rpartition('"]\n\n')
        text = rest if closed else ""
    return text.rpartition("\n\n[New message]\n")[2].strip()


def sender_of(words: str, session: Columns) -> tuple[str, str]:
    """The platform and the sender's id. Both are empty in a shared session."""
    if _is_shared(words, session):
        return "", ""
    return text_in(session, "source"), str(session.get("user_id") or "")


def _is_shared(words: str, session: Columns) -> bool:
    if text_in(session, "chat_type") == "dm":
        return False
    key, place = text_in(session, "session_key"), text_in(session, "thread_id") or text_in(session, "chat_id")
    if key and place:
        return key.endswith(f":{place}")
    return bool(_NAME.match(words))
