"""The owner's answer to a numbered list: `1 y, 2-4 n, 5 later, 6 edit: new text`.

An edit runs to the next item, which is a number and a verdict after a comma, a semicolon or a line end.
Quoting the new text keeps anything inside it from being read that way.
"""

import re
from unicodedata import normalize

from msgspec import Struct
from returns.result import Failure, Result, Success

from ._model import Refusal, Verdict

_WORDS: dict[str, Verdict] = {
    **dict.fromkeys(("yes", "y", "accept", "approve", "ok"), "accept"),
    **dict.fromkeys(("no", "n", "reject"), "reject"),
    **dict.fromkeys(("later", "tbd"), "tbd"),
}
_WHICH = (
    r"(?P<which>all|rest|\d{1,4}(?: ?[-–] ?\d{1,4})?(?:(?:, ?| )\d{1,4}(?:[-–]\d{1,4})?){0,50})[.:)]? {0,3}"
)
_VERDICT = "|".join([*_WORDS, "skip"])
_ITEM = re.compile(rf"{_WHICH}(?:(?P<word>{_VERDICT})(?![\w'’-])|(?:edit|e) ?[:：][ \t]*)", re.IGNORECASE)
_NEXT = re.compile(
    rf"[,;，；\n]\s{{0,9}}(?={_WHICH}(?:(?:{_VERDICT})\.? {{0,3}}(?:[,;，；\r\n]|$)|(?:edit|e) ?[:：]))",
    re.IGNORECASE,
)
_BETWEEN = re.compile(r"[\s,;.，；。]*")
_QUOTED = re.compile(r"""(?:"([^"]*)"|“([^”]*)”)(?= {0,3}(?:[,;，；\r\n]|$))""")


class Answer(Struct, frozen=True):
    number: int
    verdict: Verdict
    text: str | None = None


def read_answers(given: str, shown: int) -> Result[list[Answer], Refusal]:
    """All of it or none: a list that was misread in part must not be acted on."""
    answers: dict[int, Answer | None] = {}
    at = _skipped(given, 0)
    while at < len(given):
        item = _ITEM.match(given, at)
        if item is None:
            return _refused(f"{given[at : at + 30]!r} is not an answer like `1 y, 2 n, 3 edit: new text`")
        text, at = (None, item.end()) if item["word"] else _edit(given, item.end())
        numbers = _numbers(item["which"].lower(), shown, set(answers))
        if fault := _fault(numbers, text, shown, set(answers)):
            return _refused(fault)
        verdict = _WORDS.get(item["word"].lower()) if item["word"] else "accept"
        answers |= {number: verdict and Answer(number, verdict, text) for number in numbers}
        at = _skipped(given, at)
    return (
        Success([each for each in answers.values() if each]) if answers else _refused("The answer is empty")
    )


def _edit(given: str, at: int) -> tuple[str, int]:
    if quoted := _QUOTED.match(given, at):
        return (quoted[1] or quoted[2] or "").strip(), quoted.end()
    end = following.start() if (following := _NEXT.search(given, at)) else len(given)
    return given[at:end].strip(), end


def _numbers(which: str, shown: int, answered: set[int]) -> list[int]:
    if which in ("all", "rest"):
        return [number for number in range(1, shown + 1) if which == "all" or number not in answered]
    spans = re.findall(r"(\d+)(?: ?[-–] ?(\d+))?", normalize("NFKC", which))
    # A range that runs backwards gives 0, which is in no list.
    return [n for first, last in spans for n in range(int(first), int(last or first) + 1) or [0]]


def _fault(numbers: list[int], text: str | None, shown: int, answered: set[int]) -> str | None:
    if any(not 1 <= number <= shown for number in numbers):
        return f"The list that was shown has the numbers 1 to {shown}"
    if twice := answered.intersection(numbers):
        return f"Number {min(twice)} is answered twice"
    return "An edit takes one number and its new text" if text == "" or (text and len(numbers) != 1) else None


def _skipped(given: str, at: int) -> int:
    return found.end() if (found := _BETWEEN.match(given, at)) else at


def _refused(reason: str) -> Result[list[Answer], Refusal]:
    return Failure(Refusal(f"{reason}. Nothing was decided."))
