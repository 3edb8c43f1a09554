"""The marked section of AGENTS.md that holds a team's lessons.

An entry is a bullet whose first line ends in a comment with its lesson's id, and the indented lines below it.
Every other line, inside the section or outside it, is somebody else's and stays as it is.
"""

import re
from collections.abc import Mapping, Sequence

from msgspec import Struct
from returns.result import Failure, Result, Success

from . import _text
from ._fences import fenced_lines
from ._model import EditRefusal

BEGIN, END = "<!-- rem-reflect:begin -->", "<!-- rem-reflect:end -->"
_HEADING = "## Lessons from earlier sessions"
_ID = re.compile(r"[-*+] .*<!-- (L-\S+) -->\s*$")
_CONFLICT = re.compile(r"(?:<{7}|>{7})(?:\s|$)")


class _Section(Struct, frozen=True):
    """Where things are, as indexes into the file's lines."""

    begin: int
    end: int
    entries: dict[str, slice]


def shared_entry(lesson_id: str, text: str, checks: Sequence[str] = ()) -> str:
    """A lesson as the section holds it. Each check is a bullet of its own, which is how a file offers one."""
    return "\n".join(
        [f"- {' '.join(text.split())} <!-- {lesson_id} -->", *(f"  - {each}" for each in checks)]
    )


def shared_entries(content: bytes) -> Result[dict[str, str] | None, EditRefusal]:
    """The section's entries by id, None if the file has no section, or what is wrong with it."""
    lines = _text.lines(_text.decoded_for_edit(content))

    def texts(section: _Section | None) -> dict[str, str] | None:
        if section is None:
            return None
        return {key: "\n".join(line.rstrip() for line in lines[at]) for key, at in section.entries.items()}

    return _section(lines).map(texts)


def with_shared_entries(content: bytes, entries: Mapping[str, str | None]) -> Result[bytes, EditRefusal]:
    """The file with each entry put in or, for None, taken out. The section is there only while it is needed."""
    text = _text.decoded_for_edit(content)
    found = _section(_text.lines(text))
    if isinstance(found, Failure):
        return Failure(found.failure())
    end = _text.line_end(text)
    if found.unwrap() is None:
        if not any(entries.values()):
            return Success(content)
        text = _with_empty_section(text, end)
    lines = _text.lines(text)
    for key, entry in entries.items():
        if (section := _section(lines).value_or(None)) is None:
            return Failure(EditRefusal("it ends inside a code block that is never closed"))
        lines[_place(section, key, lines)] = [line + end for line in entry.split("\n")] if entry else []
    if entries and (section := _section(lines).value_or(None)):
        inside = [line.strip() for line in lines[section.begin + 1 : section.end] if line.strip()]
        if inside in ([], [_HEADING]):
            lines = _without_section(lines, section)
    return Success(_text.encoded_like("".join(lines), content))


def _section(lines: list[str]) -> Result[_Section | None, EditRefusal]:
    fenced = fenced_lines("".join(lines))
    prose = {at: line for at, line in enumerate(lines) if at not in fenced}
    for at, line in prose.items():
        if _CONFLICT.match(line):
            return Failure(EditRefusal(f"line {at + 1} has a merge conflict", "conflict"))
    marks = {at: line.strip() for at, line in prose.items() if line.strip() in (BEGIN, END)}
    if not marks:
        return Success(None)
    if list(marks.values()) != [BEGIN, END]:
        found = ", ".join(f"{mark} on line {at + 1}" for at, mark in marks.items())
        return Failure(EditRefusal(f"it needs one {BEGIN} and then one {END}, but has {found}"))
    begin, end = marks
    entries: dict[str, slice] = {}
    for at in range(begin + 1, end):
        if named := _ID.match(prose.get(at, "")):
            if named[1] in entries:
                return Failure(EditRefusal(f"{named[1]} is there a second time on line {at + 1}"))
            below = (each for each in range(at + 1, end) if not _continues_an_entry(lines[each]))
            entries[named[1]] = slice(at, next(below, end))
    return Success(_Section(begin, end, entries))


def _continues_an_entry(line: str) -> bool:
    return line.startswith((" ", "\t")) and bool(line.strip())


def _place(section: _Section, key: str, lines: list[str]) -> slice:
    """The lines that an entry has, or where it goes. In the order of ids, two people's entries seldom clash."""
    if key in section.entries:
        return section.entries[key]
    later = [at.start for other, at in section.entries.items() if other > key]
    if later:
        return slice(later[0], later[0])
    last = max((at.stop for at in section.entries.values()), default=section.end)
    return slice(last, last)


def _with_empty_section(text: str, end: str) -> str:
    """The text with a section after a blank line. A text that had no final line end still has none."""
    section = end.join([BEGIN, _HEADING, "", END])
    if not text:
        return section + end
    return text + end + section + end if text.endswith("\n") else text + end + end + section


def _without_section(lines: list[str], section: _Section) -> list[str]:
    above, below = lines[: section.begin], lines[section.end + 1 :]
    if above and not above[-1].strip():
        above.pop()
    if above and not lines[section.end].endswith("\n"):
        above[-1] = _text.without_line_end(above[-1])
    return above + below
