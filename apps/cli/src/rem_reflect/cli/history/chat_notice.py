"""Telling the owner that chat sessions taught nothing because their sender is not listed."""

from rem_reflect.store.chat_senders import Unattributed

from ..terminal import count

_MOST_NAMED = 3


def about_chats(found: Unattributed) -> list[str]:
    """One line, or none if every chat session has a prompt of the owner's."""
    if not found.sessions:
        return []
    fact = f"No prompt counts as yours in {count(found.sessions, 'chat session')}"
    if not found.senders:
        return [f"{fact}: the records do not say who wrote each message."]
    return [
        f"{fact}, with messages from {', '.join(found.senders[:_MOST_NAMED])}. "
        "If one of these is you, add it to `owner_senders` in config.toml."
    ]
