"""Making text from Sno safe to store. It is redacted before it is cut, so that no part of a secret is left."""

from rem_reflect.quotes import visible_text
from rem_reflect.redaction import redact, redact_json

_LONGEST_TEXT, _LONGEST_NAME, _MOST_MEMBERS = 8000, 80, 100


def safe_text(text: str) -> str:
    """The text, redacted and without invisible characters, so that the owner sees all that they accept.

    It is redacted both before and after, because removing a character can break up a secret or join one.
    """
    return redact(visible_text(redact(text)))


def one_line(text: str, limit: int | None = None) -> str:
    return " ".join(safe_text(text).split())[:limit]


def safe_json(value: object) -> object:
    """Any decoded JSON, with its text made safe and its size limited. Unknown fields are kept."""
    return _capped(redact_json(value))


def _capped(value: object) -> object:
    if isinstance(value, str):
        return safe_text(value)[:_LONGEST_TEXT]
    if isinstance(value, list):
        return [_capped(each) for each in value[:_MOST_MEMBERS]]
    if isinstance(value, dict):
        members = list(value.items())[:_MOST_MEMBERS]
        return {one_line(name, _LONGEST_NAME): _capped(each) for name, each in members}
    return value
