"""Masking text that earlier rules have already been over.

Such text has been quoted and reworded since, so a secret may stand without the words that give it away.
`Masker` remembers the secrets that it has found, and masks them there too.
"""

import json
import re
from collections.abc import Callable, Iterable

from rem_reflect.redaction._redact import MASK, redact, redact_json

# Only a value with a letter and a digit is masked away from its label: a plain word would be masked everywhere.
_DISTINCTIVE = re.compile(r"(?=.*\d)(?=.*[^\W\d_])\S{8,200}")
_MOST_REMEMBERED = 1_000_000


class Masker:
    def __init__(self) -> None:
        self._secrets: set[str] = set()
        self._pattern: re.Pattern[str] | None = None
        # Histories repeat themselves, and a backup repeats its database.
        self._clean_hashes: set[int] = set()

    def by_rules(self, text: str) -> str:
        """`redact(text)`. The secrets that it masks are remembered."""
        if hash(text) in self._clean_hashes:
            return text
        masked = redact(text)
        if masked != text:
            self._remember(text, masked)
        elif len(self._clean_hashes) < _MOST_REMEMBERED:
            self._clean_hashes.add(hash(text))
        return masked

    def arguments(self, text: str) -> str:
        """A tool's arguments, masked by the rules. They are JSON, unless they were cut."""
        if hash((text,)) in self._clean_hashes:
            return text
        masked = _changed_json(text, redact_json, self.by_rules)
        if masked != text:
            self._remember(text, masked)
        elif len(self._clean_hashes) < _MOST_REMEMBERED:
            self._clean_hashes.add(hash((text,)))
        return masked

    def text(self, text: str) -> str:
        """The text without the secrets that the rules find in it, or have found in any other text."""
        masked = self.by_rules(text)
        if self._secrets and self._pattern is None:
            self._pattern = _any_of(self._secrets)
        return self._pattern.sub(MASK, masked) if self._pattern else masked

    def document(self, text: str) -> str:
        """Like `text`, but JSON is masked string by string, so that it stays valid and keeps its keys."""
        return _changed_json(text, lambda value: map_strings(value, self.text), self.text)

    def _remember(self, text: str, masked: str) -> None:
        if new := set(filter(_DISTINCTIVE.fullmatch, masked_values(text, masked))) - self._secrets:
            self._secrets |= new
            self._pattern = None


def masked_values(text: str, masked: str) -> list[str]:
    """The parts of `text` that are masks in `masked`."""
    first, *rest = masked.split(MASK)
    values, start = [], len(first)
    for number, kept in enumerate(rest, 1):
        end = len(text) - len(kept) if number == len(rest) else text.find(kept, start + 1)
        if end <= start:
            break
        values.append(text[start:end])
        start = end + len(kept)
    return [value for value in values if MASK not in value]


def without_values(text: str, values: Iterable[str], mask: str = MASK) -> str:
    """The text with `mask` in place of each of `values`, wherever it is not part of a longer word."""
    return _any_of(values).sub(mask, text) if (values := set(values)) else text


def map_strings(value: object, change: Callable[[str], str]) -> object:
    """A copy of decoded JSON with `change` applied to each string that is not a key."""
    if isinstance(value, dict):
        return {key: map_strings(item, change) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [map_strings(item, change) for item in value]
    return change(value) if isinstance(value, str) else value


def _any_of(values: Iterable[str]) -> re.Pattern[str]:
    longest_first = sorted(values, key=lambda value: (-len(value), value))
    return re.compile(rf"(?<![A-Za-z0-9])(?:{'|'.join(map(re.escape, longest_first))})(?![A-Za-z0-9])")


def _changed_json(text: str, change: Callable[[object], object], otherwise: Callable[[str], str]) -> str:
    """The JSON with `change` applied, or `otherwise(text)` if it is no object or array."""
    if not text.startswith(("{", "[")):
        return otherwise(text)
    try:
        value = json.loads(text)
        changed = change(value)
    except (ValueError, RecursionError):
        return otherwise(text)
    if changed == value:
        return text
    written = json.dumps(changed, ensure_ascii=False, separators=(",", ":"))
    # Half a surrogate pair is valid in JSON only as an escape.
    return written.encode(errors="backslashreplace").decode()
