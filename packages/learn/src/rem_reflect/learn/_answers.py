"""Finding the answers in a model's reply, which may have prose around them or be cut off."""

import json
import re

from msgspec import Struct
from returns.result import Failure, Result, Success

MAX_REPLY_LENGTH = 2_000_000
# An object that does not parse may cost a pass over the whole reply.
_MAX_BROKEN_OBJECTS = 200
_LANDMARK = re.compile(
    r'(?P<object>\{(?=\s{0,200}"))|"dossier"\s{0,9}:\s{0,9}"(?P<id>[^"\n]{1,80})"|"lessons"\s{0,9}:\s{0,9}\['
)
_LIST_END = re.compile(r"\s*\]")
_DOSSIER_ID = re.compile(r"[\w-]{1,80}")
# Models write real line breaks inside strings, which strict JSON forbids.
_DECODER = json.JSONDecoder(strict=False)


class Answer(Struct, frozen=True):
    """What a model said about one dossier, before any of it is checked."""

    dossier: str | None
    lessons: tuple[object, ...]
    cut_off: bool = False
    """Its JSON stops early or is broken, so that only the whole lessons are here."""


def parse_answers(text: str) -> Result[list[Answer], str]:
    """The answers in `text`, one for each dossier that it names; or a sentence on why there is none."""
    if len(text) > MAX_REPLY_LENGTH:
        return Failure(f"The answer is too long: the limit is {MAX_REPLY_LENGTH:,} characters.")
    if not text.strip():
        return Failure("The answer is empty.")
    if answers := _joined(_scan(text)):
        return Success(answers)
    return Failure('The answer holds no JSON object with a list of "lessons".')


def _scan(text: str) -> list[Answer]:
    """The whole answers, and those pieced together from lessons that stand in no whole answer."""
    answers: list[Answer] = []
    loose = _LooseLessons()
    position = broken = 0
    while broken < _MAX_BROKEN_OBJECTS and (landmark := _LANDMARK.search(text, position)):
        position = landmark.end()
        if landmark["id"]:
            if loose.dossier:
                answers += loose.take()
            loose.dossier = _dossier_id(landmark["id"])
        elif not landmark["object"]:
            loose.in_broken_answer = True
        else:
            value, end = _object_at(text, landmark.start())
            if isinstance(listed := value.get("lessons"), list):
                answers += [*loose.take(), Answer(_dossier_id(value.get("dossier")), tuple(listed))]
                position = end
            elif "advice" in value:
                loose.lessons.append(value)
                loose.list_ended = _LIST_END.match(text, end) is not None
                position = end
            elif "quote" in value:
                position = end
            else:
                broken += 1
    return answers + loose.take()


class _LooseLessons:
    """The lessons of a broken answer, or of a bare list, as a scan meets them."""

    def __init__(self) -> None:
        self._clear()

    def take(self) -> list[Answer]:
        """The answer that they make, if any. What follows belongs to another."""
        cut_off = self.in_broken_answer or not self.list_ended
        answer = Answer(self.dossier, tuple(self.lessons), cut_off)
        found = [answer] if self.lessons or self.in_broken_answer else []
        self._clear()
        return found

    def _clear(self) -> None:
        self.dossier: str | None = None
        self.lessons: list[object] = []
        self.in_broken_answer = False
        self.list_ended = False


def _object_at(text: str, start: int) -> tuple[dict[str, object], int]:
    """The object that starts there and where it ends. It is empty if it does not parse."""
    try:
        value, end = _DECODER.raw_decode(text, start)
    except (ValueError, RecursionError):
        return {}, start
    return value, end


def _dossier_id(value: object) -> str | None:
    return value.strip() if isinstance(value, str) and _DOSSIER_ID.fullmatch(value.strip()) else None


def _joined(answers: list[Answer]) -> list[Answer]:
    """One answer for each dossier. The last attempt at it says whether it is cut off."""
    lessons: dict[str | None, list[object]] = {}
    for answer in answers:
        lessons.setdefault(answer.dossier, []).extend(answer.lessons)
    cut_off = {answer.dossier: answer.cut_off for answer in answers}
    return [Answer(dossier, tuple(listed), cut_off[dossier]) for dossier, listed in lessons.items()]
