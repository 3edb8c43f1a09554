"""Recognises requests that are one form filled in many ways, as scripts and snippets write them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from ._notice import Noticed, form_of
from ._speech import corrects
from ._vocabulary import FUNCTION_WORDS

_FILLINGS = 3


def templated(noticed: Sequence[Noticed]) -> frozenset[str]:
    """The requests whose form was filled in several ways: a few will do, if one started a session."""
    openers = {session[0].request for session in noticed if session}
    forms = dict(_candidates({prompt.request for session in noticed for prompt in session}))
    fillings: Counter[int] = Counter()
    opened: set[int] = set()
    for request, slots in forms.items():
        filled = [form for form, slot in slots if slot.rstrip("?.") not in FUNCTION_WORDS]
        fillings.update(filled)
        if request in openers:
            opened.update(filled)
    known = {form for form, count in fillings.items() if count >= _FILLINGS * (1 if form in opened else 3)}
    return frozenset(
        request
        for request, slots in forms.items()
        if any(form in known for form, _ in slots) and not corrects(request)
    )


def _candidates(requests: Iterable[str]) -> Iterator[tuple[str, list[tuple[int, str]]]]:
    """Each request with a word in turn left open, hashed to save room, and that word.

    Fillings of one form agree in the half that lacks the slot, which rules most requests out.
    """
    halves = {}
    for request in requests:
        words = form_of(request)
        if 4 <= (size := len(words)) <= 20:
            front, back = hash((size, words[: size // 2])), hash((words[size // 2 :], size))
            halves[request] = front, back, " ".join(words)
    counts = Counter(half for front, back, _ in halves.values() for half in (front, back))
    for request, (front, back, form) in halves.items():
        if counts[front] < _FILLINGS and counts[back] < _FILLINGS:
            continue
        words = tuple(form.split())
        middle = len(words) // 2
        slots = range(
            0 if counts[back] >= _FILLINGS else middle, len(words) if counts[front] >= _FILLINGS else middle
        )
        yield request, [(hash((words[:at], words[at + 1 :])), words[at]) for at in slots]
