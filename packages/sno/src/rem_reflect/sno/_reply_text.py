"""The cloud's text, made fit to keep: visible, redacted, and only then cut."""

from rem_reflect.quotes import visible_text
from rem_reflect.redaction import redact, redact_json

_LONGEST_TEXT, _LONGEST_NAME, _MOST_MEMBERS = 8000, 80, 100


def visible(text: str) -> str:
    """The owner must see all that they accept. Removing a character can hide or reveal a secret."""
    return redact(visible_text(redact(text)))


def one_line(text: str, limit: int | None = None) -> str:
    return " ".join(visible(text).split())[:limit]


def kept(value: object) -> object:
    """Any decoded JSON, with the fields that we do not know."""
    return _capped(redact_json(value))


def _capped(value: object) -> object:
    if isinstance(value, str):
        return visible(value)[:_LONGEST_TEXT]
    if isinstance(value, list):
        return [_capped(each) for each in value[:_MOST_MEMBERS]]
    if isinstance(value, dict):
        members = list(value.items())[:_MOST_MEMBERS]
        return {one_line(name, _LONGEST_NAME): _capped(each) for name, each in members}
    return value
