"""Marking off untrusted text in a prompt, and finding the JSON in its answer."""

import json
import re
from hashlib import sha256

_MAX_ANSWER_LENGTH = 100_000
_MAX_OBJECTS = 200
_OBJECT_START = re.compile(r'\{\s*"')
# Models write real line breaks inside strings, which strict JSON forbids.
_DECODER = json.JSONDecoder(strict=False)


def json_in(answer: str, key: str) -> dict[str, object] | None:
    """The JSON object in a model's answer that has `key`. Prose or a code fence may surround it.

    None if there is no such object, or if two of them differ, since one may be quoted from the material.
    An answer that is too long to search to its end also gives None.
    """
    if len(answer) > _MAX_ANSWER_LENGTH:
        return None
    found: list[dict[str, object]] = []
    position = 0
    for _ in range(_MAX_OBJECTS):
        start = _OBJECT_START.search(answer, position)
        if start is None:
            return found[0] if len(found) == 1 else None
        try:
            value, position = _DECODER.raw_decode(answer, start.start())
        except (ValueError, RecursionError):
            position = start.start() + 1
            continue
        if key in value and value not in found:
            found.append(value)
    return None


def one_line(value: object) -> str:
    """The text on one line, or "" if `value` is not text. A lone surrogate becomes a question mark."""
    return " ".join(value.split()).encode(errors="replace").decode() if isinstance(value, str) else ""


def fence(text: str) -> str:
    """A suffix for the tags around `text`. Text cannot hold its own hash, so nothing inside can close them."""
    return sha256(text.encode()).hexdigest()[:8]
