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
_SEPARATORS = re.compile(r"[\s,;.，；。]*")
_QUOTED = re.compile(r"""(?:"([^"]*)"|“([^”]*)”)(?= {0,3}(?:[,;，；\r\n]|$))""")


class Answer(Struct, frozen=True):
    number: int
    verdict: Verdict
    text: str | None = None


def read_answers(given: str, shown: int) -> Result[list[Answer], Refusal]:
    """The answers in `given` to a list of `shown` items.

    If any part is unclear, the whole is refused, so that nothing is decided on a misreading.
    """
    answers: dict[int, Answer | None] = {}
    at = _after_separators(given, 0)
    while at < len(given):
        item = _ITEM.match(given, at)
        if item is None:
            return _refused(f"{given[at : at + 30]!r} is not an answer like `1 y, 2 n, 3 edit: new text`")
        text, at = (None, item.end()) if item["word"] else _read_edit(given, item.end())
        numbers = _numbers(item["which"].lower(), shown, set(answers))
        if problem := _problem_with(numbers, text, shown, set(answers)):
            return _refused(problem)
        verdict = _WORDS.get(item["word"].lower()) if item["word"] else "accept"
        for number in numbers:
            # "skip" has no verdict, but its numbers count as answered.
            answers[number] = Answer(number, verdict, text) if verdict else None
        at = _after_separators(given, at)
    if not answers:
        return _refused("The answer is empty")
    return Success([each for each in answers.values() if each])


def _read_edit(given: str, at: int) -> tuple[str, int]:
    """The new text that starts at `at`, and the position where it ends."""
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


def _problem_with(numbers: list[int], text: str | None, shown: int, answered: set[int]) -> str | None:
    if any(not 1 <= number <= shown for number in numbers):
        return f"The list that was shown has the numbers 1 to {shown}"
    if twice := answered.intersection(numbers):
        return f"Number {min(twice)} is answered twice"
    if text is not None and (not text or len(numbers) != 1):
        return "An edit takes one number and its new text"
    return None


def _after_separators(given: str, at: int) -> int:
    return found.end() if (found := _SEPARATORS.match(given, at)) else at


def _refused(reason: str) -> Result[list[Answer], Refusal]:
    return Failure(Refusal(f"{reason}. Nothing was decided."))
