"""Who is running this command. Agents set these variables in the shells that they start."""

import os
from typing import TYPE_CHECKING

from rem_reflect.agents import AGENTS

from .terminal import can_ask

if TYPE_CHECKING:
    from rem_reflect.proposals import Via


def agent() -> str | None:
    """The name of the agent that runs us, "agent" for one that we do not know, or None."""
    for row in AGENTS.values():
        if any(os.environ.get(variable) for variable in row.caller_variables):
            return row.name
    return "agent" if os.environ.get("AI_AGENT") else None


def act_for_an_agent() -> None:
    """Puts the rest of this process under the rules for agents, whoever started it."""
    os.environ["AI_AGENT"] = os.environ.get("AI_AGENT") or "agent"


def session() -> str:
    """The id of the agent's session, or "" if it gives none."""
    for row in AGENTS.values():
        if row.session_variable and (value := os.environ.get(row.session_variable)):
            return value
    return ""


def via() -> "Via":
    if agent():
        return "agent"
    return "terminal" if can_ask() else "script"
