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
    """An outage of the kind that the HTTP status shows or, failing that, the message's words."""
    message = without_colours(message)
    if status in (401, 402, 429):
        return Outage("login" if status == 401 else "limit", message)
    return Outage(next((kind for kind, words in _KINDS.items() if words.search(message)), "error"), message)


def error_text(ended: Exit) -> str:
    """What a failed process printed, or its exit code if it printed nothing."""
    return ended.stderr.strip() or ended.stdout.strip() or f"it ended with code {ended.code} and said nothing"


def without_colours(text: str) -> str:
    return _COLOURS.sub("", text).strip()


def reply(text: object, input_tokens: int | None = None, output_tokens: int | None = None) -> Reply | Outage:
    if not isinstance(text, str) or not text.strip():
        return Outage("error", "the reply was empty")
    return Reply(text.strip(), input_tokens, output_tokens)


def objects(text: str) -> list[dict[str, Any]]:
    """The JSON objects in the output: a multi-line one at its end, or else one for each line."""
    multiline = _parsed(text) or _parsed(text[text.rfind("\n{\n") + 1 :])
    return [multiline] if multiline else [found for line in text.split("\n") if (found := _parsed(line))]


def last_object(text: str, with_key: str) -> dict[str, Any]:
    """The last JSON object in the output that has this key, or an empty dict."""
    return next((each for each in reversed(objects(text)) if with_key in each), {})


def value_at(value: object, *path: str | int) -> Any:
    """The value at a path of keys and list positions, or None."""
    for step in path:
        if isinstance(value, dict):
            value = value.get(step)
        elif isinstance(value, list) and isinstance(step, int) and step < len(value):
            value = value[step]
        else:
            return None
    return value


def tokens(usage: object, *names: str) -> int | None:
    """The sum of the named counts in `usage`, or None if it has none of them."""
    counts = [count for name in names if type(count := value_at(usage, name)) is int and count >= 0]
    return sum(counts) if counts else None


def _parsed(text: str) -> dict[str, Any]:
    try:
        value = json.loads(text) if text.lstrip().startswith("{") else {}
    except (ValueError, RecursionError):
        return {}
    return dict(value)
