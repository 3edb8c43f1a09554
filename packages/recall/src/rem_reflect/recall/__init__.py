"""What a hook says to an agent, and in which form. Standard library only, since every prompt loads it."""

from ._agents import AGENTS, agent_named, contract
from ._index import index
from ._model import Block, Delivery, Lesson, Request

__all__ = ["AGENTS", "Block", "Delivery", "Lesson", "Request", "agent_named", "contract", "index"]
