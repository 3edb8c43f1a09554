"""How each provider is asked one isolated question, and how its answer is read."""

from ._chat_api import chat_answer, chat_request
from ._environment import api_keys, environment
from ._hermes import hermes_interpreter
from ._network import KEYS_LEFT_OUT as KEYS_LEFT_OUT
from ._network import network_variables as network_variables
from ._routes import host_of as host_of
from ._routes import keyless_route as keyless_route
from ._shapes import Account, Call, Cli, Command, Exit, Outage, Reply
from ._shapes import CutOff as CutOff
from ._shapes import Route as Route
from ._table import CLIS, answer, command
from ._table import routes as routes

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
