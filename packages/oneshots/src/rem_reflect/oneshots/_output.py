"""Reading what a CLI printed: JSON among notices, token counts, and what kind of failure it was."""

import json
import re
from typing import Any

from ._shapes import Exit, Kind, Outage, Reply

_COLOURS = re.compile(r"\x1b\[[0-9;]{0,40}m")
_KINDS: dict[Kind, re.Pattern[str]] = {
    "limit": re.compile(
        r"\b(?:429|402)\b|(?:rate|usage|spend|spending)[ _-]?limit|hit your [^\n]{0,30}limit|limit reached"
        r"|too many requests|quota|credit balance|insufficient (?:credit|balance|funds)",
        re.IGNORECASE,
    ),
    "login": re.compile(
        r"\b401\b|unauthori[sz]ed|authenticat|not (?:logged|signed) in|\b(?:log|sign) ?in\b"
        r"|(?:no|invalid|missing|incorrect)[ _](?:x-)?api[ _-]?key|keychain is locked"
        r"|isn.t configured|no inference provider|no models? (?:available|selected)",
        re.IGNORECASE,
    ),
}


def failure(message: str, status: object = None) -> Outage:
    """An HTTP status, where the CLI gives one apart, outranks the words."""
    message = plain(message)
    if status in (401, 402, 429):
        return Outage("login" if status == 401 else "limit", message)
    return Outage(next((kind for kind, words in _KINDS.items() if words.search(message)), "error"), message)


def last_words(ended: Exit) -> str:
    return ended.stderr.strip() or ended.stdout.strip() or f"it ended with code {ended.code} and said nothing"


def plain(text: str) -> str:
    return _COLOURS.sub("", text).strip()


def reply(text: object, input_tokens: int | None = None, output_tokens: int | None = None) -> Reply | Outage:
    if not isinstance(text, str) or not text.strip():
        return Outage("error", "the reply was empty")
    return Reply(text.strip(), input_tokens, output_tokens)


def objects(text: str) -> list[dict[str, Any]]:
    """The JSON objects that fill a line each, or else the one that is spread over the last lines."""
    spread = _parsed(text) or _parsed(text[text.rfind("\n{\n") + 1 :])
    return [spread] if spread else [found for line in text.split("\n") if (found := _parsed(line))]


def last_object(text: str, having: str) -> dict[str, Any]:
    return next((each for each in reversed(objects(text)) if having in each), {})


def at(value: object, *path: str | int) -> Any:
    """What lies down a path of keys and positions, or None."""
    for step in path:
        if isinstance(value, dict):
            value = value.get(step)
        elif isinstance(value, list) and isinstance(step, int) and step < len(value):
            value = value[step]
        else:
            return None
    return value


def tokens(usage: object, *names: str) -> int | None:
    counts = [count for name in names if type(count := at(usage, name)) is int and count >= 0]
    return sum(counts) if counts else None


def _parsed(text: str) -> dict[str, Any]:
    try:
        value = json.loads(text) if text.lstrip().startswith("{") else {}
    except (ValueError, RecursionError):
        return {}
    return dict(value)
