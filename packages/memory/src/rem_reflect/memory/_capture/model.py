"""The types and functions that the steps of capture share."""

from collections import Counter
from collections.abc import Generator, Iterable, Mapping
from hashlib import sha256
from typing import Literal, TypeAlias, TypeVar

import msgspec
from msgspec import Struct

from rem_reflect import quotes, recall

from .._facts import Entry

_T = TypeVar("_T")
_TRIES = 2


class Turn(Struct, frozen=True):
    line: int
    at: float | None
    speaker: Literal["owner", "agent"]
    text: str


class Ask(Struct, frozen=True):
    judgments: list[str]
    material: Mapping[str, object]


Conversation: TypeAlias = Generator[Ask, str, _T]
"""Yields each question, is sent its answer, and returns the result."""


class Fact(Struct):
    entry: Entry
    turn: Turn
    quote: str
    ends_something: bool = False
    time_phrase: str = ""
    retires: list[str] = []
    """The ids of the entries that it supersedes."""
    retired_by: list[str] = []
    """Later entries that already supersede it."""
    rewrites: list[tuple[Entry, str]] = []
    """What remains of an entry that it makes partly untrue, and that entry's id."""


class Captured(Struct):
    facts: list[Fact] = []
    parked: list[Entry] = []
    doubts: Counter[str] = msgspec.field(default_factory=Counter)
    """By judgment, the answers that could not be used."""


class BatchAnswers:
    """A batch's answers, by the key of each question."""

    def __init__(self, given: object, doubts: Counter[str]) -> None:
        self._given, self._doubts = given if isinstance(given, dict) else {}, doubts

    def read(self, judgment: str, key: str, shape: type[_T]) -> _T | None:
        try:
            return msgspec.convert(self._given[key], shape)
        except (KeyError, msgspec.ValidationError):
            self.doubt(judgment)
            return None

    def doubt(self, judgment: str) -> None:
        self._doubts[judgment] += 1


def ask(questions: Mapping[str, Mapping[str, object]], doubts: Counter[str]) -> Conversation[BatchAnswers]:
    """The model's answers to one batch. `questions` is keyed by judgment, then by question.

    An empty batch is not sent.
    """
    asked = {judgment: items for judgment, items in questions.items() if items}
    fields = (yield from ask_with_retry(Ask(list(asked), asked), "answers")) if asked else None
    return BatchAnswers(fields, doubts)


def ask_with_retry(question: Ask, key: str) -> Conversation[object]:
    """The value of `key` in the model's JSON answer, or None if neither try gave one."""
    for _ in range(_TRIES):
        if fields := quotes.json_in((yield question), key):
            return fields[key]
    return None


def most_similar(text: str, entries: Iterable[Entry], most: int, least: int = 0) -> list[Entry]:
    """Up to `most` entries that share at least `least` terms with the text: most shared first, then newest."""
    wanted = set(recall.terms(text))
    scored = [(len(wanted.intersection(recall.terms(each.text))), each.said_at, each) for each in entries]
    scored.sort(key=lambda item: item[:2], reverse=True)
    return [entry for shared, _, entry in scored if shared >= least][:most]


def derived_id(*parts: object) -> str:
    """A UUID made from the parts, so that capturing a session again gives the same ids."""
    digits = sha256(repr(parts).encode()).hexdigest()
    return f"{digits[:8]}-{digits[8:12]}-8{digits[13:16]}-a{digits[17:20]}-{digits[20:32]}"
