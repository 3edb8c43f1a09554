"""Picks out the lines of instruction files that state a rule."""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

from rem_reflect.checks import Check, parse

_BULLET = re.compile(r"(?:[-*+]|\d{1,3}[.)]) +")
_DEMANDS = re.compile(
    r"\b(?:never|always|must|should|do not|don['’]t|avoid|make sure)\b|^\W*(?:run|use|prefer|keep|ensure|no) ",
    re.IGNORECASE,
)


class WrittenRule(Struct, frozen=True):
    place: str
    """Its file and line."""
    text: str
    check: Check | None
    """None unless the line is a check's sentence."""


def rules_in(lines: Iterable[tuple[str, int, str]]) -> Iterator[WrittenRule]:
    """The rules among (file, number, text), each once. Headings and code blocks hold none."""
    seen, in_code = set(), False
    for file, number, line in lines:
        text = line.strip()
        in_code = (in_code and number > 1) != text.startswith(("```", "~~~"))
        if bullet := _BULLET.match(text):
            text = text[bullet.end() :]
        if in_code or text.startswith("#") or text in seen:
            continue
        seen.add(text)
        if isinstance(check := parse(text), Check):
            yield WrittenRule(f"{file}:{number}", text, check)
        elif _DEMANDS.search(text):
            yield WrittenRule(f"{file}:{number}", text, None)
