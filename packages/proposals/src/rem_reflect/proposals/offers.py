"""Agents' offers: their config, their states, and the forms in which they arrive."""

from ._dependents import withdrawn_with as withdrawn_with
from ._offers.arrivals import Arrival, Logged, read_importer, read_log
from ._offers.commands import fault_in_values as fault_in_values
from ._offers.commands import shell_line
from ._offers.config import Config, Target, read_config
from ._offers.model import (
    fingerprint,
    moved,
    offer_of,
    offered,
    reported,
    same_as,
    stalled,
    with_offer,
)
from ._offers.model import renewed as renewed
from ._offers.model import with_event as with_event
from ._offers.offer import Kind, Offer, State

__all__ = [
    "Arrival",
    "Config",
    "Kind",
    "Logged",
    "Offer",
    "State",
    "Target",
    "fingerprint",
    "moved",
    "offer_of",
    "offered",
    "read_config",
    "read_importer",
    "read_log",
    "reported",
    "same_as",
    "shell_line",
    "stalled",
    "with_offer",
]
