"""Entries of the form `- **Title** — text` under a heading, with later lines indented."""

import re

from . import _text
from ._fences import fenced_lines

_HEADING = re.compile(r"#{1,6}[ \t]")


def bullet(title: str, text: str) -> str:
    return f"- **{title}** — " + "\n  ".join(line.rstrip() for line in text.strip().splitlines())


def bullet_in(content: bytes, title: str) -> str | None:
    """The entry with this title, or None if the file has none."""
    lines = _text.lines(_text.decoded_for_edit(content))
    span = _entry_span(lines, title)
    return "\n".join(map(_text.without_line_end, lines[span])) if span else None


def with_bullet(content: bytes, heading: str, title: str, entry: str | None) -> bytes:
    """Replace the entry of this title, add it at the end of the heading's section, or with None remove it."""
    text = _text.decoded_for_edit(content)
    end = _text.line_end(text)
    lines = _text.lines(text + end if text and not text.endswith("\n") else text)
    new = [line + end for line in entry.split("\n")] if entry else []
    if span := _entry_span(lines, title):
        lines[span] = new
    elif entry:
        headings = [
            at for at in _unfenced_indexes(lines) if _HEADING.match(lines[at]) or lines[at].strip() == heading
        ]
        start = next((at for at in headings if lines[at].strip() == heading), None)
        if start is None:
            if lines and lines[-1].strip():
                lines.append(end)
            lines += [heading + end, end, *new]
        else:
            stop = next((at for at in headings if at > start), len(lines))
            last = max(at for at in range(start, stop) if lines[at].strip())
            follows_a_list = lines[last].startswith(("- ", "* ", "  "))
            lines[last + 1 : last + 1] = new if follows_a_list else [end, *new]
    return _text.encoded_like("".join(lines), content)


def _entry_span(lines: list[str], title: str) -> slice | None:
    start = next((at for at in _unfenced_indexes(lines) if lines[at].startswith(f"- **{title}**")), None)
    if start is None:
        return None
    ends = (at for at in range(start + 1, len(lines)) if not lines[at].startswith("  "))
    return slice(start, next(ends, len(lines)))


def _unfenced_indexes(lines: list[str]) -> list[int]:
    fenced = fenced_lines("".join(lines))
    return [at for at in range(len(lines)) if at not in fenced]
