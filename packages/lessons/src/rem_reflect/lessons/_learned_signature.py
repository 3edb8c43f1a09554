"""How to recognise again the mistake behind a learned lesson. It comes from the quotes, not from the model."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from rem_reflect.quotes import Line, Record

from ._model import Call, Evidence, Signature
from ._words import is_negative, topic
from ._writer._signatures import signature

# A colour code, a number such as a port, or an absolute path may differ the next time.
# The look behind for 100 characters stops the search from starting again all along a very long word.
_VARYING = re.compile(r"""\x1b\[[\d;]*m|(?<!\S{100})\S*\d\d\S*|(?<![\w.@])[~/]\S*/\S+""")


def learned_signature(
    lesson: str, advice: str, evidence: Sequence[Evidence], failures: Sequence[tuple[Call, str]]
) -> Signature:
    """The signature of a lesson, given its whole text and the failed calls that it cites, each with its quote.

    A rule of the owner's is measured by their having to repeat it, and still explains a failure that it cites.
    """
    quoted = [(_as_line(call), _lasting_part(quote)) for call, quote in failures]
    of_failure = signature(lesson, (), [(line, quote) for line, quote in quoted if quote], "")
    spoken = [each.quote for each in evidence if each.speaker == "owner"]
    if not spoken or (of_failure.error and len(failures) > len(spoken)):
        return of_failure
    of_words = signature(lesson, spoken, (), "")
    if not of_words.terms:
        words = tuple(sorted(topic(advice)))
        of_words = Signature(f"{'dont' if is_negative(advice) else 'do'}:{' '.join(words)}", terms=words)
    return replace(of_failure, key=of_words.key, terms=of_words.terms)


def _as_line(call: Call) -> Line:
    command = call.target if call.kind == "shell" else ""
    return Line(0, Record("result", call.line, call.at, call.output, call.tool, command, "failed"), "")


def _lasting_part(quote: str) -> str:
    return max(_VARYING.split(quote), key=len).strip()
