"""Which chat messages are the owner's."""

from rem_reflect.agents import is_listed

from ._events import ChatMessage, Event, Prompt


def attributed(event: Event, owners: frozenset[str]) -> Event:
    """A Prompt for a chat message that one of `owners` sent. Any other event is returned as it is."""
    if isinstance(event, ChatMessage) and (
        is_listed(event.platform, event.sender, owners) or (event.presumed_owner and not owners)
    ):
        return Prompt(event.session, event.key, event.line, event.at, event.text)
    return event
