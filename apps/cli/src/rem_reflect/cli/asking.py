"""Asking the owner before something that should not happen by accident."""

import typer

from .refusal import Refused
from .terminal import can_ask, harmless


def confirm(question: str) -> None:
    """Returns if the owner answers yes. Raises Refused on a no, or if there is no terminal to ask on."""
    if not can_ask():
        raise Refused(f"{question} There is no terminal to ask on; to agree, add --yes.")
    if not typer.confirm(harmless(question), err=True):
        raise Refused("Nothing was changed.")
