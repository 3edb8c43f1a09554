"""Between an upgrade and the next command, the store may hold secrets that today's rules would mask."""

from rem_reflect.redaction import redact
from rem_reflect.store import masking_mark, recall_queries


def safe_to_say(store: str, text: str) -> str:
    """The text, redacted if no command has yet masked the store with today's rules."""
    db = recall_queries.open_read_only(store)
    return text if db and masking_mark.is_current(db) else redact(text)
