"""Asking the owner before something that should not happen by accident."""

import typer

from .refusal import Refused
from .terminal import can_ask, harmless


def confirm(question: str) -> None:
    """Returns on a yes. Without a terminal there is nobody to ask."""
    if not can_ask():
        raise Refused(f"{question} There is no terminal to ask on; to agree, add --yes.")
    if not typer.confirm(harmless(question), err=True):
        raise Refused("Nothing was changed.")
