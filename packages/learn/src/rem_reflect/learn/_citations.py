"""Finding a citation's quote in a dossier. White space may differ; what is kept is the stored text."""

import re
from collections.abc import Iterator
from functools import cache

from msgspec import Struct
from returns.result import Failure, Result, Success

from rem_reflect.quotes import is_verbatim

from ._claims import Citation
from ._model import Dossier, Entry, Occurrence, Span

_MAX_QUOTE_LENGTH = 4000
# White space, what a reader cannot see, and the ways in which a line break is written on one line.
_UNSEEN = re.compile(
    r"\x1b\[[0-9;?]{0,32}[A-Za-z]|\\{1,4}n|[\s\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069]"
)
# The dossier's own marks: its fences, and where it left text out.
_DOSSIER_MARK = re.compile(r"[«»]| … |\[…\]")
# The dossier shows these in place of what would read as a fence or a tag.
_AS_SHOWN = str.maketrans("«»[]", "‹›()")
_ELLIPSIS = r"(?:\[…\]|\[\.\.\.\]|…|\.\.\.)"
_OPEN_ENDS = re.compile(rf"^{_ELLIPSIS}|{_ELLIPSIS}$")
_QUOTATION_MARKS = "\"'“”「」«»"
_ENOUGH_FOR_ONE_WORD, _ENOUGH_FOR_WORDS = 8, 6


class Found(Struct, frozen=True):
    """Where a quote stands."""

    entry: Entry
    occurrence: Occurrence
    span: Span
    quote: str
    """An exact part of the span's text."""


class QuoteFinder:
    """Looks quotes up in one dossier. With `tags_may_have_moved`, also in entries that they do not name."""

    def __init__(self, dossier: Dossier, *, tags_may_have_moved: bool) -> None:
        self._entries = {entry.tag: entry for entry in dossier.entries}
        self._text = dossier.text
        self._tags_may_have_moved = tags_may_have_moved
        self._squeezed = cache(_squeezed)

    def find(self, citation: Citation) -> Result[Found, str]:
        """Where the quote stands, or why the citation does not count."""
        if not citation.quote.strip() or len(citation.quote) > _MAX_QUOTE_LENGTH:
            return Failure("a quote is missing or too long")
        quote, named = self._unmarked(citation.quote), self._entries.get(citation.tag)
        places = self._places(quote, named) if named else []
        if not places and self._tags_may_have_moved:
            holders = [found for entry in self._entries.values() if (found := self._places(quote, entry))]
            if len(holders) != 1:
                return Failure(f"a quote is in {'several entries' if holders else 'no entry'} of the dossier")
            places = holders[0]
        if not places and named:
            return Failure(f"a quote is not verbatim in {named.tag}")
        if not places:
            return Failure(f"the dossier has no tag {citation.tag}" if citation.tag else "a quote has no tag")
        telling = [found for found in places if not _is_trivial(found)]
        if not telling:
            return Failure("a quote is too short to prove anything")
        # A refusal's result repeats the owner's reason, and an error often repeats the command.
        return Success(
            min(telling, key=lambda found: ("owner", "file", "tool", "agent").index(found.span.author))
        )

    def exact(self, quote: str, text: str) -> str | None:
        """The part of `text` that `quote` copies, or None."""
        if is_verbatim(quote.strip(), text):
            return quote.strip()
        wanted = self._squeezed(quote)
        start = self._squeezed(text).find(wanted)
        if not wanted or start < 0:
            return None
        positions = list(_seen_positions(text))
        words = text[positions[start] : positions[start + len(wanted) - 1] + 1]
        return words if is_verbatim(words, text) else None

    def _unmarked(self, quote: str) -> str:
        """The longest part of a quote that copies the dossier's marks. A model's own ellipsis may hide a "not"."""
        parts = _DOSSIER_MARK.split(quote)
        return max(parts, key=substance) if len(parts) > 1 and quote.strip() in self._text else quote

    def _places(self, quote: str, entry: Entry) -> list[Found]:
        """Each span that holds the quote, in the first occurrence that has any."""
        bare = _OPEN_ENDS.sub("", quote.strip().strip(_QUOTATION_MARKS))
        for occurrence in entry.occurrences:
            places = [
                Found(entry, occurrence, span, words)
                for span in occurrence.spans
                if (words := self.exact(quote, span.text) or self.exact(bare, span.text))
            ]
            if places:
                return places
        return []


def substance(text: str) -> int:
    """How many bytes its letters and digits take, so that a Chinese character counts for three letters."""
    return len("".join(filter(str.isalnum, text)).encode())


def _is_trivial(found: Found) -> bool:
    """Whether the quote could be found almost anywhere. Most of a short message is never trivial."""
    size = substance(found.quote)
    enough = _ENOUGH_FOR_WORDS if len(found.quote.split()) > 1 else _ENOUGH_FOR_ONE_WORD
    return size == 0 or (size < enough and 2 * size < substance(found.span.text))


def _squeezed(text: str) -> str:
    return _UNSEEN.sub("", text).translate(_AS_SHOWN)


def _seen_positions(text: str) -> Iterator[int]:
    """For each character of the squeezed text, its position in `text`."""
    start = 0
    for unseen in _UNSEEN.finditer(text):
        yield from range(start, unseen.start())
        start = unseen.end()
    yield from range(start, len(text))
