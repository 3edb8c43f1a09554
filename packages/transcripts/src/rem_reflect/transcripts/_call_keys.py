"""Keys for calls whose ids may repeat.

Anthropic and OpenAI give each call a random id, which serves as its key. Other providers number calls afresh
in each turn, or give them all one id. Such a call's key adds its place in the conversation, which a fork
copies too.
"""

import re

from msgspec import Struct

from ._decoding import remember

_RANDOM_ID = re.compile(r"toolu_(?:[a-z]+_)?01[A-Za-z0-9]{22}|call_[A-Za-z0-9]{24}")
_AFTER_PLACE = "|"
_MOST_REMEMBERED = 64


class _SameId(Struct, array_like=True, gc=False):
    response: str
    unanswered: list[str]
    latest: str


class CallKeys(Struct, omit_defaults=True):
    """Pairs results with the recent calls whose ids may repeat. It is part of a reader's memory."""

    by_id: dict[str, _SameId] = {}

    def add(self, call_id: str, place: str, response: str) -> str:
        """The key of a new call. Calls of one `response` that share an id are answered in their order."""
        if _RANDOM_ID.fullmatch(call_id):
            return call_id
        key = f"{place}{_AFTER_PLACE}{call_id}"
        earlier = self.by_id.pop(call_id, None)
        waiting = earlier.unanswered[-_MOST_REMEMBERED:] if earlier and earlier.response == response else []
        if key not in waiting:
            waiting.append(key)
        remember(self.by_id, call_id, _SameId(response, waiting, key), _MOST_REMEMBERED)
        return key

    def current(self, call_id: str) -> str:
        """The key of the call that the next result with this id belongs to."""
        calls = self.by_id.get(call_id)
        if calls is None:
            return call_id
        return calls.unanswered[0] if calls.unanswered else calls.latest

    def answer(self, call_id: str) -> str:
        """Returns `current`, and notes that the call has its result."""
        key = self.current(call_id)
        if calls := self.by_id.get(call_id):
            del calls.unanswered[:1]
        return key


def without_place(key: str) -> str:
    """A call's key as 0.1.0 stored it, which is its id alone."""
    return key.partition(_AFTER_PLACE)[2] or key
