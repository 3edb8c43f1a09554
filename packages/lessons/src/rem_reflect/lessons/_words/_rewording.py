"""Tells whether two wordings give one instruction."""

from ._acts import different_acts
from ._groups import subject
from ._markers import unmarked
from ._speech import plain
from ._terms import ALTERNATIVE_TERMS, ROUTINE_TERMS, terms, terms_of_words
from ._vocabulary import WORK_VERBS
from ._wording import gist

_PACKAGE, _DEPENDENCY = terms("package"), terms("dependency")
_DECISIVE = terms_of_words(WORK_VERBS).union(*ALTERNATIVE_TERMS)


def topic(advice: str) -> frozenset[str]:
    """The terms that say what the advice is about, without its markers or its reason."""
    low = plain(advice)
    words = subject(terms(unmarked(low if ", " in low else gist(low))))
    return (words - _PACKAGE) | _DEPENDENCY if words & _PACKAGE else words


def same_instruction(one: frozenset[str], other: frozenset[str]) -> bool:
    """Whether one topic is nearly all in the other, and they do not name different acts or tools."""
    shared = one & other
    if not shared or ((one - other) & _DECISIVE and (other - one) & _DECISIVE):
        return False
    if different_acts(one, other):
        return False
    if len(shared) >= 0.7 * len(one | other):
        return True
    short, long = sorted((len(one), len(other)))
    return len(shared) >= max(2, 0.75 * short, 0.5 * long) and not shared <= ROUTINE_TERMS
