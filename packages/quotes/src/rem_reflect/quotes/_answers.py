"""Fencing material for a model, and finding the JSON in its answer."""

import json
from hashlib import sha256

_LONGEST_ANSWER = 100_000
_MOST_TRIES = 200


def json_in(answer: str, key: str) -> dict[str, object] | None:
    """The object that has `key`, with words or a fence around it.

    Two that differ are no answer, since one may be quoted from the material.
    """
    found: list[dict[str, object]] = []
    at = answer.find("{") if len(answer) <= _LONGEST_ANSWER else -1
    for _ in range(_MOST_TRIES):
        if at < 0:
            return found[0] if len(found) == 1 else None
        try:
            value, end = json.JSONDecoder().raw_decode(answer, at)
        except (ValueError, RecursionError):
            value, end = {}, at + 1
        if key in value and value not in found:
            found.append(value)
        at = answer.find("{", end)
    return None


def one_line(value: object) -> str:
    """Empty for what is not text. A lone surrogate, which JSON can spell, becomes a question mark."""
    return " ".join(value.split()).encode(errors="replace").decode() if isinstance(value, str) else ""


def fence(text: str) -> str:
    """A suffix for the tags around `text`. Text cannot hold its own hash, so nothing inside can close them."""
    return sha256(text.encode()).hexdigest()[:8]
