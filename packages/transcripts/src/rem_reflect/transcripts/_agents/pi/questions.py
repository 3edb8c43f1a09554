"""Reads the answers to omp's `ask`. pi has no such tool of its own."""

from msgspec import Raw, Struct
from msgspec.json import Decoder

from ..._decoding import try_decode
from ..._events import ToldKind

TOOLS: dict[str, ToldKind] = {"ask": "question"}


class _Answer(Struct, rename="camel"):
    """The answer to one question, or those to several under `results`."""

    selected_options: list[str] = []
    custom_input: str | None = None
    timed_out: bool | None = None
    """omp picked an option itself."""
    results: "list[_Answer]" = []


_ANSWER = Decoder(_Answer)


def picked_and_typed(details: Raw) -> tuple[list[str], list[str]]:
    """The owner's answers, of each sort."""
    given = try_decode(_ANSWER, details) or _Answer()
    own = [each for each in given.results or [given] if not each.timed_out]
    picked = [label for each in own for label in each.selected_options]
    return picked, [each.custom_input for each in own if each.custom_input]
