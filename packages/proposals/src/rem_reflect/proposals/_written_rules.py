"""The rules that a project's instruction files state, and the check of each."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from msgspec import Struct

from rem_reflect.lessons import Instruction

from ._checks import read_check
from ._detail_access import detail_of
from ._details import LessonDetail
from ._model import DECLINED, IN_FORCE, Proposal

_FENCE = re.compile(r"\s*(`{3,}(?!.*`)|~{3,})")
_BULLET = re.compile(r"^(?:[-*+]|\d{1,3}[.)])\s+(?:\[[ xX]\]\s+)?")
_ORDERS = re.compile(
    r"(?i)\b(?:never|always|must|should|do not|don['’]t|avoid|prefer|make sure)\b"
    r"|(?:^\W*|[.:,] )(?:run|use|keep|add|write|update|ensure|follow|ask|commit|edit|put) "
    r"|必须|必須|不要|不得|禁止|务必|必ず|こと。?$|반드시|금지"
)


class WrittenRule(Struct, frozen=True):
    file: str
    line: int
    text: str
    """The line without its bullet."""
    check: str | None = None
    """The line itself if it is a check's sentence, else the check that `learn` made of it."""
    lesson: str | None = None
    """The id of the lesson that has this check."""


def written_rules(instructions: Sequence[Instruction], lessons: Iterable[Proposal] = ()) -> list[WrittenRule]:
    """Each line that is a check, was made into one by one of `lessons`, or is worded as an order."""
    by_check: dict[str, str] = {}
    by_text: dict[str, str] = {}
    # Those in force come last, and so win.
    for lesson in sorted(lessons, key=lambda each: each.status in IN_FORCE):
        detail = detail_of(lesson, LessonDetail)
        if detail.check and lesson.status not in (*DECLINED, "superseded"):
            by_check[detail.check] = lesson.id
            by_text[detail.written_as] = detail.check
    rules = []
    for each in _prose(instructions):
        text = rule_text(each.text)
        check = text and (sentence_in(text) or by_text.get(text))
        if check or _ORDERS.search(text):
            rules.append(WrittenRule(each.file, each.line, text, check or None, by_check.get(check or "")))
    return rules


def rule_text(line: str) -> str:
    """The line without its indentation and its bullet."""
    return _BULLET.sub("", line.strip())


def sentence_in(text: str) -> str | None:
    """The check that the whole text states, in canonical form."""
    return read_check(text).value_or(None) or None


def _prose(instructions: Sequence[Instruction]) -> Iterator[Instruction]:
    """The lines that are no heading, and are outside code fences and comments."""
    for _, lines in groupby(instructions, lambda each: each.file):
        closing = ""
        for each in lines:
            text = each.text.strip()
            if closing:
                closing = "" if closing in text else closing
            elif fence := _FENCE.match(text):
                closing = fence[1]
            elif text.startswith("<!--"):
                closing = "" if "-->" in text else "-->"
            elif not text.startswith("#"):
                yield each
