"""Private keys in PEM form.

Tools number or prefix a file's lines, JSON escapes its newlines, and `head`, `tail` and output limits cut
off either marker or both. So a body is recognised as a chain of base64 lines, whatever lies between them.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

_MARKER = re.compile(r"(BEGIN|END) [A-Z0-9 ]{0,24}PRIVATE KEY(?: BLOCK)? ?-*+")
# The "n" of an escaped newline is no part of the line that follows it.
_LINE = re.compile(r"(?:(?<!\\)|(?![nr]))(?:[A-Za-z0-9+/]|\\/){20,}+=*+")
_SHORT_BODY = re.compile(
    r"(?:\s|\\[nr])*+([A-Za-z0-9+/=]++(?:(?:\s|\\[nr])++[A-Za-z0-9+/=]++)*+)(?:\s|\\[nr])*+-++ ?"
)
_LAST_LINE = re.compile(r"(?:(?<![A-Za-z0-9+/\\])|(?<=\\n))[A-Za-z0-9+/]{2,19}+=++")
_PUBLIC = re.compile(r"BEGIN [A-Z0-9 ]{0,24}(?:CERTIFICATE|PUBLIC KEY|SIGNATURE)")
_LONGEST_GAP = 200  # a path that grep prints before each line, or an encrypted key's headers
_WIDTHS = (64, 70)  # OpenSSL and OpenSSH

_Span = tuple[int, int]


def spans(text: str) -> Iterator[_Span]:
    for chain in _chains(text):
        start, end = chain[0][0], chain[-1][1]
        before = max(0, start - _LONGEST_GAP)
        opening = [marker[1] for marker in _MARKER.finditer(text, before, start)]
        closing = _MARKER.search(text, end, end + 2 * _LONGEST_GAP)
        if closing and closing[1] == "END":
            rest = text[end : closing.start()]  # a short last line, then the marker's own prefix
            line_break = max(rest.rfind("\n"), rest.rfind("\\n"))
            yield start, end + (line_break if line_break >= 0 else len(rest.rstrip("- ")))
        elif opening[-1:] == ["BEGIN"] or (_is_wrapped(chain) and not _PUBLIC.search(text, before, start)):
            last = _LAST_LINE.search(text, end, end + 40)
            yield start, last.end() if last else end
    markers = list(_MARKER.finditer(text))
    for first, second in pairwise(markers):
        if (first[1], second[1]) == ("BEGIN", "END") and (
            body := _SHORT_BODY.fullmatch(text, first.end(), second.start())
        ):
            yield body.span(1)


def _chains(text: str) -> Iterator[list[_Span]]:
    chain: list[_Span] = []
    for match in _LINE.finditer(text):
        if not _is_base64(match[0]):
            continue
        if chain:
            gap = text[chain[-1][1] : match.start()]
            if len(gap) > _LONGEST_GAP or "-----" in gap:
                yield chain
                chain = []
        chain.append(match.span())
    if chain:
        yield chain


def _is_base64(run: str) -> bool:
    """Paths, hex digests and long names use the same alphabet, but have few capitals or only capitals."""
    capitals = sum(map(str.isupper, run))
    return run != run.upper() and capitals * (10 if len(run) >= min(_WIDTHS) else 4) >= len(run)


def _is_wrapped(chain: list[_Span]) -> bool:
    # A diff's "+" joins the line that it prefixes.
    return any(sum(end - start - width in (0, 1) for start, end in chain) >= 3 for width in _WIDTHS)
