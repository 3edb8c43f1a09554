"""Asks an agent's own records what kind of chat a session is: one module for each `chat_lookup` in the table.

They are apart from `host/agents`, which is too slow for a hook to import.
"""

from importlib import import_module

from rem_reflect.agents import AGENTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    class ChatLookup(Protocol):
        def is_direct(self, session: str) -> bool:
            """True only if the records show a chat between the agent and one person."""

        def main_session(self, subagent: str) -> tuple[str, str, str] | None:
            """The id, platform and sender of the session that a subagent works for, if it is recorded."""


def is_direct(agent: str, session: str) -> bool:
    """Whether the session is known to be a direct chat."""
    if not (module := AGENTS[agent].chat_lookup):
        return False
    lookup: ChatLookup = import_module(f"{__name__}.{module}")
    return lookup.is_direct(session)


def main_session(agent: str, subagent: str) -> tuple[str, str, str] | None:
    """The id, platform and sender of the session that a subagent works for, or None if it is not known."""
    if not (module := AGENTS[agent].chat_lookup):
        return None
    lookup: ChatLookup = import_module(f"{__name__}.{module}")
    return lookup.main_session(subagent)
