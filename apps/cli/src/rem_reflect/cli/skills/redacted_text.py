"""A skill's text and diffs with secrets removed, which is how they are stored and shown."""

from rem_reflect import reminders
from rem_reflect.redaction import redact


def redacted(content: bytes) -> str:
    return redact(content.decode("utf-8", "replace"))


def diff(before: bytes | None, after: bytes | None, path: object) -> str:
    """A diff without secrets. Whole files are redacted first, since a hunk may hold only the middle of a key."""
    old, new = (redacted(content or b"").encode() for content in (before, after))
    return reminders.diff(old, new, str(path))
