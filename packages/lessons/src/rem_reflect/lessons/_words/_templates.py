"""Recognises requests that are one form filled in many ways, as scripts and snippets write them."""

from collections import Counter
from collections.abc import Sequence

from ._notice import Noticed, form_of
from ._speech import corrects
from ._vocabulary import FUNCTION_WORDS

_FILLINGS = 3


def templated(noticed: Sequence[Noticed]) -> frozenset[str]:
    """The requests whose form was filled in several ways: a few will do, if one started a session."""
    openers = {one.requests[0] for one in noticed if one.requests}
    requests = {request for one in noticed for request in one.requests}
    fillings: Counter[int] = Counter()
    opened: set[int] = set()
    for request in requests:
        forms = [form for form, slot in _forms(request) if slot.rstrip("?.") not in FUNCTION_WORDS]
        fillings.update(forms)
        if request in openers:
            opened.update(forms)
    known = {form for form, count in fillings.items() if count >= _FILLINGS * (1 if form in opened else 3)}
    return frozenset(
        request
        for request in (requests if known else ())
        if any(form in known for form, _ in _forms(request)) and not corrects(request)
    )


def _forms(request: str) -> list[tuple[int, str]]:
    """The request with each word in turn left open, hashed to save room, and that word."""
    words = form_of(request)
    if not 4 <= len(words) <= 20:
        return []
    return [(hash((words[:index], words[index + 1 :])), word) for index, word in enumerate(words)]
