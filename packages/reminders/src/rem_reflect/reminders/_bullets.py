"""Entries of the form `- **Title** — text` under a heading, with later lines indented."""

import re

from . import _text
from ._appending import split_mark
from ._fences import fenced_lines

_HEADING = re.compile(r"#{1,6}[ \t]")


def bullet(title: str, text: str) -> str:
    return f"- **{title}** — " + "\n  ".join(line.rstrip() for line in text.strip().splitlines())


def bullet_in(content: bytes, title: str) -> str | None:
    lines = _text.lines(split_mark(content)[1])
    span = _span(lines, title)
    return "\n".join(map(_text.without_line_end, lines[span])) if span else None


def with_bullet(content: bytes, heading: str, title: str, entry: str | None) -> bytes:
    """Replace the entry of this title, add it at the end of the heading's section, or with None remove it."""
    mark, text, codec = split_mark(content)
    end = _text.line_end(text)
    lines = _text.lines(text + end if text and not text.endswith("\n") else text)
    new = [line + end for line in entry.split("\n")] if entry else []
    if span := _span(lines, title):
        lines[span] = new
    elif entry:
        headings = [
            at for at in _unfenced(lines) if _HEADING.match(lines[at]) or lines[at].strip() == heading
        ]
        start = next((at for at in headings if lines[at].strip() == heading), None)
        if start is None:
            lines += [end] * bool(lines and lines[-1].strip()) + [heading + end, end, *new]
        else:
            stop = next((at for at in headings if at > start), len(lines))
            last = max(at for at in range(start, stop) if lines[at].strip())
            lines[last + 1 : last + 1] = [end] * (not lines[last].startswith(("- ", "* ", "  "))) + new
    return (mark + "".join(lines)).encode(*codec)


def _span(lines: list[str], title: str) -> slice | None:
    start = next((at for at in _unfenced(lines) if lines[at].startswith(f"- **{title}**")), None)
    if start is None:
        return None
    ends = (at for at in range(start + 1, len(lines)) if not lines[at].startswith("  "))
    return slice(start, next(ends, len(lines)))


def _unfenced(lines: list[str]) -> list[int]:
    fenced = fenced_lines("".join(lines))
    return [at for at in range(len(lines)) if at not in fenced]
