"""Reads the answers to Hermes's `clarify`."""

from msgspec import Struct, ValidationError, convert

from ..._events import ToldKind
from ..._formats import Columns

TOOLS: dict[str, ToldKind] = {"clarify": "question"}
# When nobody answers, Hermes does: in these words, or in square brackets.
_UNANSWERED = ("The user did not provide a response", "The user cancelled", "[")


class _Answer(Struct):
    """The answer to one question, or those to several under `responses`."""

    choices_offered: list[str] | None = None
    user_response: list[str] | str | None = None
    responses: "list[_Answer]" = []


def picked_and_typed(fields: Columns) -> tuple[list[str], list[str]]:
    """The owner's answers, of each sort."""
    try:
        given = convert(fields, _Answer)
    except ValidationError:
        return [], []
    picked, typed = [], []
    for each in given.responses or [given]:
        response = each.user_response or []
        for text in [response] if isinstance(response, str) else response:
            if text in (each.choices_offered or ()):
                picked.append(text)
            elif not text.startswith(_UNANSWERED):
                typed.append(text)
    return picked, typed
