"""Sends each telltale word to the rules that start from it."""

from collections.abc import Iterator

from rem_reflect.redaction import _assignments, _carriers


def spans(text: str, lower: str, word: str) -> Iterator[tuple[int, int]]:
    if word in _assignments.WORDS:
        yield from _assignments.spans(text, lower, word)
    yield from _carriers.spans(text, lower, word)
