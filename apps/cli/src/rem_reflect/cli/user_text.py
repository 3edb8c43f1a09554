"""Making text from a command line safe to store."""

from rem_reflect.quotes import valid_text
from rem_reflect.redaction import redact


def storable(text: str) -> str:
    """The text with its secrets masked, and without characters that the store cannot hold."""
    return redact(valid_text(text))
