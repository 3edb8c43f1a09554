"""How each provider is asked one isolated question, and how its answer is read."""

from ._chat_api import chat_answer, chat_request
from ._environment import api_keys, environment
from ._hermes import hermes_interpreter
from ._shapes import Account, Call, Cli, Command, Exit, Outage, Reply
from ._table import CLIS, answer, command

__all__ = [
    "CLIS",
    "Account",
    "Call",
    "Cli",
    "Command",
    "Exit",
    "Outage",
    "Reply",
    "answer",
    "api_keys",
    "chat_answer",
    "chat_request",
    "command",
    "environment",
    "hermes_interpreter",
]
