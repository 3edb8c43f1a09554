"""Asking the owner before something that should not happen by accident."""

import sys

import typer

from .refusal import Refused
from .terminal import harmless


def confirm(question: str) -> None:
    """Returns on a yes. Without a terminal there is nobody to ask."""
    if not (sys.stdin and sys.stdin.isatty()):
        raise Refused(f"{question} There is no terminal to ask on; to agree, add --yes.")
    if not typer.confirm(harmless(question), err=True):
        raise Refused("Nothing was changed.")
