"""Reads a sentence by the marker words of its language, which are in markers.toml."""

import re
import tomllib
from functools import lru_cache
from importlib.resources import files

from msgspec import Struct

_TABLES = tomllib.loads(files(__package__).joinpath("markers.toml").read_text(encoding="utf-8"))
# Some markers are also names, as in "add immer to the store".
_ENGLISH_WORD = re.compile(r"\b(?:the|to|for|with|and|of|this|that|it|you|we|instead)\b(?![-/.]\w)")
_FIRST_WORDS = re.compile(r"(?:^|[,:;] )(?:(?:ne|non) )?(?:\S+ )?$")


class _Language:
    """One table of the file. A pattern is compiled on first use, since most owners write one language."""

    def __init__(self, name: str) -> None:
        self._table = _TABLES[name]
        self._patterns: dict[str, re.Pattern[str]] = {}
        self.spaced: bool = self._table.get("spaced", True)

    def pattern(self, kind: str) -> re.Pattern[str]:
        if kind not in self._patterns:
            words = "|".join(self._table[kind])
            self._patterns[kind] = re.compile(rf"(?<!\w)(?:{words})(?!\w)" if self.spaced else words)
        return self._patterns[kind]

    def has(self, kind: str, low: str) -> bool:
        return self.pattern(kind).search(low) is not None


ENGLISH = _Language("english")
_OTHERS = [_Language(name) for name in _TABLES if name != "english"]
_UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3]")


class Reading(Struct, frozen=True):
    """An order in a language other than English."""

    start: int
    """Where it begins, after any filler."""
    rule: bool
    """It is marked as lasting."""


@lru_cache(maxsize=4096)
def _languages(low: str) -> tuple[_Language, ...]:
    """The languages other than English whose markers or words of order are in the text."""
    spaced = not _UNSPACED.search(low)
    if spaced and low.isascii() and _ENGLISH_WORD.search(low):
        return ()
    if spaced and len(low.split()) < 3:
        return ()
    # "No" and "non" are too common to tell a spaced language by.
    kinds = ("lasting", "always", "order") if spaced else ("lasting", "always", "order", "forbids")
    return tuple(one for one in _OTHERS if one.spaced == spaced and any(one.has(kind, low) for kind in kinds))


def read(low: str) -> Reading | None:
    """The order that a sentence in lower case gives, or None for a question, a report or a passing remark."""
    languages = _languages(low)
    if not languages or low.endswith(("?", "？")) or any(one.has("passing", low) for one in languages):
        return None
    start = max(_after_filler(one, low) for one in languages)
    words = low[start:]
    ordered = any(one.has("order", low) for one in languages)
    declared = any(one.has("lasting", words) for one in languages)
    if any(one.has("report", words) for one in languages) and not (declared and ordered):
        return None
    marks = [(one, mark) for one in languages if (mark := one.pattern("always").search(words))]
    # An imperative opens its clause, so its "always" is the first or second word.
    leading = any(one.spaced and _FIRST_WORDS.search(words, 0, mark.start()) for one, mark in marks)
    rule = declared or leading or (ordered and bool(marks))
    return Reading(start, rule) if rule or ordered or forbids(words) else None


def forbids(low: str) -> bool:
    """Whether a clause in a language other than English forbids something."""
    return any(one.has("forbids", low) for one in _languages(low))


def points(low: str) -> bool:
    """Whether a sentence in a language other than English refers to something outside itself."""
    return any(one.has("pointing", one.pattern("lasting").sub(" ", low)) for one in _languages(low))


def unmarked(low: str) -> str:
    """The sentence without its markers, which say how a thing is asked for and not what."""
    for one in (ENGLISH, *_languages(low)):
        low = one.pattern("always").sub(" ", one.pattern("lasting").sub(" ", low))
    return low


def _after_filler(language: _Language, low: str) -> int:
    position = 0
    while filler := language.pattern("filler").match(low, position):
        position = filler.end()
        while low.startswith((" ", ",", ".", "，", "、", "。"), position):
            position += 1
    return position
