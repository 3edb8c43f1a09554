"""Turning the quotes that were found into evidence: one piece for each occurrence of a cited entry."""

from collections.abc import Iterator, Sequence

from rem_reflect.lessons import Evidence, Instruction, Speaker
from rem_reflect.quotes import CUT

from ._citations import Found, QuoteFinder, substance
from ._model import Occurrence, Span

_MAX_QUOTE_LENGTH = 400
_BARE_REPLY, _SHORT_REPLY = 12, 40


def evidence_for(quotes: Sequence[Found], finder: QuoteFinder) -> tuple[Evidence, ...]:
    """The evidence that the quotes give, in their order, with each speaker once for a line."""
    evidence: dict[tuple[str, int, str], Evidence] = {}
    errors_quoted = {found.entry.key for found in quotes if found.span.author == "tool"}
    # The model's choice of words comes before any that code picks for the same line.
    for found in sorted(quotes, key=lambda found: found.span.author == "agent"):
        if (
            found.span.author == "agent"
            and found.entry.kind == "failure"
            and found.entry.key in errors_quoted
        ):
            continue
        for each in _credited(found, finder):
            evidence.setdefault((each.file, each.line, each.speaker), each)
    return tuple(evidence.values())


def instructions_in(quotes: Sequence[Found]) -> tuple[Instruction, ...]:
    """The lines of instruction files that the quotes cite."""
    lines = (
        Instruction(occurrence.file, span.line, span.text)
        for found in quotes
        if found.span.author == "file"
        for occurrence in found.entry.occurrences
        for span in occurrence.spans
    )
    return tuple(dict.fromkeys(lines))


def is_bare(span: Span) -> bool:
    """Whether a message is as short as "OK" or "plan B"."""
    return substance(span.text) <= _BARE_REPLY


def question_before(found: Found) -> Span | None:
    """The agent's words that a short reply or a picked option answered, or None if the quote stands alone."""
    asked = next((span for span in found.occurrence.spans if span.author == "agent"), None)
    if asked is None or not asked.text.strip() or found.entry.kind != "prompt":
        return None
    is_question = any(mark in asked.text[-_MAX_QUOTE_LENGTH:] for mark in "?？")
    is_short = substance(found.span.text) <= _SHORT_REPLY
    # A picked option is recorded on one line with its question.
    is_pick = asked.line == found.span.line
    return asked if is_bare(found.span) or is_pick or (is_question and is_short) else None


def _credited(found: Found, finder: QuoteFinder) -> Iterator[Evidence]:
    author = found.span.author
    if author == "owner":
        yield from _in_every_occurrence(found, "owner", finder)
        if question := question_before(found):
            closing = question.text.strip().rpartition(CUT.strip())[2][-_MAX_QUOTE_LENGTH:]
            yield _evidence(found.occurrence, question, "agent", closing.strip())
    elif author != "file":
        if found.entry.kind == "failure":
            yield from _in_every_occurrence(found, "tool", finder)
        yield _evidence(found.occurrence, found.span, author, found.quote)


def _in_every_occurrence(found: Found, speaker: Speaker, finder: QuoteFinder) -> Iterator[Evidence]:
    """For each occurrence the quote, or where that one is worded differently, its own nearest line."""
    for occurrence in found.entry.occurrences:
        spans = [span for span in occurrence.spans if span.author == speaker]
        same = [(span, words) for span in spans if (words := finder.exact(found.quote, span.text))]
        if nearest := same or _nearest_lines(found.quote, spans):
            span, words = nearest[0]
            yield _evidence(occurrence, span, speaker, words)


def _nearest_lines(quote: str, spans: Sequence[Span]) -> list[tuple[Span, str]]:
    """The spans' lines, first those that share most words with the quote."""
    words = set(quote.split())
    lines = [
        (span, line.strip())
        for span in spans
        for part in span.text.split(CUT.strip())
        for line in part.splitlines()
        if line.strip()
    ]
    return sorted(lines, key=lambda each: -len(words.intersection(each[1].split())))


def _evidence(occurrence: Occurrence, span: Span, speaker: Speaker, quote: str) -> Evidence:
    return Evidence(
        occurrence.agent,
        occurrence.session,
        occurrence.file,
        span.line,
        speaker,
        quote[:_MAX_QUOTE_LENGTH],
        occurrence.at,
    )
