"""Between an upgrade and the next command, the store may hold secrets that today's rules would mask."""

from rem_reflect.store import masking_mark
from rem_reflect.store.bare_sqlite import Connection


def safe_to_say(db: Connection, text: str) -> str:
    """The text, redacted if no command has yet masked the store with today's rules."""
    if masking_mark.is_current(db):
        return text
    from rem_reflect.redaction import redact

    return redact(text)
