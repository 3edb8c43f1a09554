"""Routine verbs that make two rules about one thing two rules: never edit it, never commit it."""

from collections.abc import Iterable

from ._terms import terms

_SYNONYMS = ("change update", "move rename", "remove", "commit", "push", "merge", "rebase", "run", "log")
_ACT_OF_TERM = {term: words.split()[0] for words in _SYNONYMS for term in terms(words)}


def acts(words: Iterable[str]) -> frozenset[str]:
    """The acts that these terms name."""
    return frozenset(_ACT_OF_TERM[term] for term in words if term in _ACT_OF_TERM)


def different_acts(one: Iterable[str], other: Iterable[str]) -> bool:
    """Whether each set of terms names an act that the other does not."""
    mine, theirs = acts(one), acts(other)
    return bool(mine - theirs and theirs - mine)
