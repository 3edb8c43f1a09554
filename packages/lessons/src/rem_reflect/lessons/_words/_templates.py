"""Recognises requests that are one form filled in many ways, as scripts and snippets write them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ._notice import Noticed, form_of
from ._speech import corrects
from ._vocabulary import FUNCTION_WORDS

_FILLINGS = 3


def templated(noticed: Sequence[Noticed]) -> frozenset[str]:
    """The requests whose form was filled in several ways: a few will do, if one started a session."""
    openers = {one.requests[0] for one in noticed if one.requests}
    fillings: defaultdict[int, list[str]] = defaultdict(list)
    for request in {request for one in noticed for request in one.requests}:
        for form in _forms(request):
            fillings[form].append(request)
    found = {
        request
        for requests in fillings.values()
        if len(requests) >= _FILLINGS and (len(requests) > 2 * _FILLINGS or not openers.isdisjoint(requests))
        for request in requests
    }
    return frozenset(request for request in found if not corrects(request))


def _forms(request: str) -> Iterator[int]:
    """The request with each content word in turn left open, hashed to save room."""
    words = form_of(request)
    if 4 <= len(words) <= 20:
        for index, word in enumerate(words):
            if word.rstrip("?.") not in FUNCTION_WORDS:
                yield hash((words[:index], words[index + 1 :]))
