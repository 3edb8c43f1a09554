"""Reads the JSON5 that people write in settings: comments, bare keys, single quotes, trailing commas."""

import json
import re

_TOKEN = re.compile(
    r"""(?sx) //[^\n]*+ | /\*.*?(?:\*/|\Z) | "(?:[^"\\]|\\.)*+"? | '(?:[^'\\]|\\.)*+'? | [\w$.+-]++ | \S"""
)
_IN_SINGLE_QUOTES = re.compile(r'(?s)\\.|"')


def loads(text: str) -> object:
    """Raises ValueError."""
    tokens = [token for token in _TOKEN.findall(text) if not token.startswith(("//", "/*"))]
    strict = []
    for token, following in zip(tokens, [*tokens[1:], ""], strict=False):
        if token.startswith("'"):
            strict.append(f'"{_IN_SINGLE_QUOTES.sub(_requoted, token[1:-1])}"')
        elif following == ":" and not token.startswith('"'):
            strict.append(f'"{token}"')
        elif token != "," or following not in ("]", "}"):
            strict.append(token)
    return json.loads(" ".join(strict))


def _requoted(found: re.Match[str]) -> str:
    return {"\\'": "'", '"': '\\"'}.get(found[0], found[0])
