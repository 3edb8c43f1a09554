"""What `setup` installs into each agent, from the module that the agent's row names."""

from importlib import import_module
from typing import Protocol, cast

from rem_reflect import agents

from .._model import AgentSetup


class _WiringModule(Protocol):
    SETUP: AgentSetup


def _module(name: str) -> _WiringModule:
    return cast(_WiringModule, import_module(f"{__name__}.{name}"))


AGENTS: dict[str, AgentSetup] = {
    row.name: _module(row.wiring).SETUP for row in agents.AGENTS.values() if row.wiring
}
