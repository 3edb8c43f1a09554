"""The table of supported coding agents."""

from ._senders import is_listed as is_listed
from ._senders import sender_name as sender_name
from ._table import AGENTS as AGENTS
from ._table import Agent as Agent
from ._table import named as named

__all__: list[str] = []
