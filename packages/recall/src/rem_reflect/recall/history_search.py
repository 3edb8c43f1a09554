"""What a search of the history asks for, how its hits rank, and which call mended an error."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from rem_reflect import shell

from ._terms import Word, all_terms, any_of, is_bigram, search_terms, words

_CAMEL_CASE = re.compile(r"\b[A-Za-z][a-z]*+[A-Z]++[a-z][A-Za-z]*+")
_COLOUR = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_MOST_WORDS = 64
_ALIKE, _WORDS_ALIKE = 0.75, 0.6
_MOST_DROPPED_WORDS = 3
_COMPARED_CHARACTERS = 120
_INCIDENTAL_PROGRAMS = {"cd", "echo", "head", "tail", "tee", "sleep", "true"}
_LOOKING_PROGRAMS = {"ls", "cat", "grep", "rg", "find", "pwd", "which", "wc", "sed", "nl"}


class Call(NamedTuple):
    tool: str
    kind: str
    target: str
    outcome: str | None
    line: int


def indexed_terms(text: str) -> str:
    """The terms of a text, with `TypeError` also as one word, for a query in small letters."""
    text = _COLOUR.sub("", text)
    joined = " ".join(_CAMEL_CASE.findall(text)).lower()
    return " ".join([*search_terms(text), *search_terms(joined)])


class Query:
    def __init__(self, text: str) -> None:
        self.phrase = " ".join(text.replace("\0", " ").encode(errors="replace").decode().split())
        self._folded = _folded(self.phrase)
        self._words = _needed_words(self.phrase)

    @property
    def needs_scan(self) -> bool:
        """Whether the index cannot answer: it has no signs, commonest words or lone CJK characters."""
        return all(len(word[0]) == 1 and is_bigram(word[0]) for word in self._words)

    @property
    def all_words(self) -> str:
        """An FTS5 query for texts with every word, in any of its forms."""
        spellings = (self._words, _needed_words(self.phrase.lower()))
        each = (" AND ".join(f"({any_of(word)})" for word in found) for found in spellings if found)
        return " OR ".join(f"({query})" for query in dict.fromkeys(each))

    @property
    def any_word(self) -> str:
        return any_of(all_terms(self._words))

    def share_in(self, text: str) -> float:
        """The share of the query's words that a text has."""
        present = set(indexed_terms(text).split())
        return sum(not present.isdisjoint(word) for word in self._words) / len(self._words)

    def is_in(self, text: str) -> bool:
        """Whether a text holds the query as it was typed, apart from case and spacing."""
        return self._folded in _folded(text)

    def closeness(self, text: str) -> tuple[bool, bool, int]:
        """A key that is highest for the phrase as whole words, then the phrase, then most words on one line."""
        folded = _folded(text)
        if self._folded not in folded:
            return False, False, max(map(self._typed_words_in, text.splitlines()), default=0)
        return re.search(rf"(?<![a-z0-9]){re.escape(self._folded)}(?![a-z0-9])", folded) is not None, True, 0

    def excerpt(self, text: str, width: int) -> str:
        """About `width` characters on one line, from where the text is closest to the query."""
        text = _COLOUR.sub("", text)
        lines = text.splitlines() or [""]
        best = max(lines, key=lambda line: (self.is_in(line), self._typed_words_in(line)))
        flat, best = " ".join(text.split()), " ".join(best.split())
        starts = (best.lower().find(each) for each in (self._folded, *self._folded.split()))
        within = next((at for at in starts if at >= 0), 0)
        start = 0 if len(flat) <= width else flat.find(best) + max(0, within - width // 3)
        return (
            ("…" if start else "") + flat[start : start + width] + ("…" if start + width < len(flat) else "")
        )

    def _typed_words_in(self, line: str) -> int:
        folded = line.casefold()
        return sum(word in folded for word in self._folded.split()[:_MOST_WORDS])


def mending(failed: Call, later: Sequence[Call]) -> tuple[Call, list[Call]] | None:
    """The first later call that tried the same thing and worked, with the edits and commands before it."""
    steps: list[Call] = []
    for call in later:
        if call.outcome != "ok":
            continue
        if call.tool == failed.tool and _is_same_attempt(failed, call):
            return call, [step for step in steps if step.kind == "edit" or not _only_looks(step.target)]
        if call.kind in ("edit", "shell"):
            steps.append(call)
    return None


def _only_looks(line: str) -> bool:
    return {each.words[0] for each in shell.split(line)} <= _LOOKING_PROGRAMS | _INCIDENTAL_PROGRAMS


def _is_same_attempt(failed: Call, call: Call) -> bool:
    if call.target == failed.target:
        return True
    if failed.kind != "shell":
        return False
    before, after = _main_words(failed.target), _main_words(call.target)
    if not (before and after):
        return False
    if before[0] in after[:3] and set(before) <= set(after):
        return True
    if len(before) > 1 and before[1:] == after[1:] and not _only_looks(call.target):
        return True
    dropped, added = [w for w in before if w not in after], [w for w in after if w not in before]
    if len(dropped) > _MOST_DROPPED_WORDS and added:
        return False
    # `make lint` looks like `make test`, but it is another job.
    if dropped and added and _likeness(dropped, added) < _WORDS_ALIKE:
        return False
    return _likeness(before, after) >= _ALIKE


def _likeness(one: list[str], other: list[str]) -> float:
    first, second = (" ".join(each)[:_COMPARED_CHARACTERS] for each in (one, other))
    return SequenceMatcher(None, first, second, autojunk=False).ratio()


@lru_cache(maxsize=256)
def _main_words(line: str) -> list[str]:
    commands = (each.words for each in shell.split(line))
    return [word for each in commands if each[0] not in _INCIDENTAL_PROGRAMS for word in each]


def _needed_words(text: str) -> list[Word]:
    """A query's words. An identifier counts by its parts, since a text may have it inside a longer path."""
    found = words(text, is_query=True)
    return ([word for word in found if "_" not in word[0]] or found)[:_MOST_WORDS]


def _folded(text: str) -> str:
    return " ".join(normalize("NFKC", _COLOUR.sub("", text)).casefold().split())
