"""Sends each telltale word to the rules that start from it."""

from collections.abc import Iterator

from rem_reflect.redaction import _assignments, _carriers, _nearby, _programs, _tables

_LABELS = frozenset(("pass", "pw", "secret", "token", "key", "credential"))


def spans(text: str, lower: str, word: str) -> Iterator[tuple[int, int]]:
    if word in _assignments.WORDS:
        yield from _assignments.spans(text, lower, word)
    if word in _LABELS:
        yield from _nearby.spans(text, lower, word)
        yield from _tables.spans(text, lower, word)
    if word in _programs.WORDS:
        yield from _programs.word_spans(text, lower, word)
    yield from _carriers.spans(text, lower, word)
