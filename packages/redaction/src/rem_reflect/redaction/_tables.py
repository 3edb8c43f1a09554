"""The cells under a heading that names a secret, in Markdown, CSV and tab- or space-aligned tables."""

import re
from collections.abc import Iterator

from rem_reflect.redaction._looks import looks_chosen, looks_generated
from rem_reflect.redaction._values import Kind, kind_of

_LONGEST_HEADING = 300
_CELLS = {
    "|": re.compile(r"(?:^|\|)([^|]*+)"),
    "\t": re.compile(r"(?:^|\t)([^\t]*+)"),
    ",": re.compile(r"(?:^|,)([^,]*+)"),
    ";": re.compile(r"(?:^|;)([^;]*+)"),
    "  ": re.compile(r"(\S++(?: \S++)*+)"),
}
_HEADING = re.compile(r"""[\w |\t,;*`"\r-]++""")
_PADDING = " \r`*\"'"


def spans(text: str, lower: str, word: str) -> Iterator[tuple[int, int]]:
    at = lower.find(word)
    while at >= 0:
        end = text.find("\n", at)
        if end < 0:
            return
        start = text.rfind("\n", 0, at) + 1
        if end - start <= _LONGEST_HEADING and _HEADING.fullmatch(text, start, end):
            found, end = _columns(text, text[start:end], end)
            yield from found
        at = lower.find(word, end)


def _columns(text: str, heading: str, end: int) -> tuple[list[tuple[int, int]], int]:
    """Return the secrets in the rows under `heading`, which ends at `end`, and where those rows end."""
    cell = next((cell for mark, cell in _CELLS.items() if mark in heading.strip()), None)
    names = [name.strip(_PADDING) for name in cell.findall(heading)] if cell else []
    kinds = [kind_of(name) if name.count(" ") < 3 else Kind.NONE for name in names]
    found: list[tuple[int, int]] = []
    while cell and len(kinds) > 1 and {Kind.PASSWORD, Kind.TOKEN}.intersection(kinds) and end < len(text):
        start = end + 1
        row_end = text.find("\n", start)
        row = text[start:row_end] if row_end >= 0 else text[start:]
        cells = list(cell.finditer(row))
        if len(cells) != len(kinds) and row.strip("-+=| "):
            break
        for kind, match in zip(kinds, cells, strict=False):
            value = match[1].strip(_PADDING)
            if _is_secret(kind, value):
                at = start + row.index(value, match.start(1))
                found.append((at, at + len(value)))
        end = start + len(row)
    return found, end


def _is_secret(kind: Kind, value: str) -> bool:
    if " " in value or len(value) > 500:
        return False
    return looks_chosen(value) if kind is Kind.PASSWORD else kind is Kind.TOKEN and looks_generated(value)
