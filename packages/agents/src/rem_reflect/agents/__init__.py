"""The table of supported coding agents."""

from ._table import AGENTS as AGENTS
from ._table import Agent as Agent
from ._table import named as named

__all__: list[str] = []
