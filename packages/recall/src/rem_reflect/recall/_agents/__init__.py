"""Finding the module that speaks an agent's hook format. `_contract.py` says what such a module offers."""

from rem_reflect import agents

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._contract import Contract

_MODULES = {agent.name: agent.hooks for agent in agents.AGENTS.values() if agent.hooks}
AGENTS = tuple(_MODULES)
"""The agents that have hooks."""
FORGETFUL = tuple(name for name in AGENTS if agents.AGENTS[name].forgets_context)
"""The agents that keep a hook's text for one turn only."""


def agent_named(given: str) -> str | None:
    """The name of the agent that `given` means, or None if no agent with hooks is called that."""
    agent = agents.named(given)
    return agent.name if agent and agent.hooks else None


def contract(agent: str) -> "Contract":
    """The agent's hook format. Its module is imported on first use."""
    return __import__(f"{__name__}.{_MODULES[agent]}", fromlist=["request"])
