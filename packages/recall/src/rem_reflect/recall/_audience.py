"""Who will read an agent's answer, and so what the agent may be told."""

from rem_reflect.agents import is_listed

from ._model import Chat


def audience(chat: Chat | None, owner_senders: list[str]) -> str:
    """`owner`, who gets everything; `stranger`, who gets nothing; or `mixed`, which gets lessons only.

    It is mixed when the owner speaks in a group, and when nobody is known to have spoken.
    """
    if chat is None:
        return "owner"
    if not (chat.platform or chat.sender):
        return "mixed"
    if not is_listed(chat.platform, chat.sender, frozenset([*owner_senders, *chat.owners])):
        return "stranger"
    return "owner" if chat.direct else "mixed"
