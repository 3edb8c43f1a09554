"""Checking a model's answer. If any quote is not verbatim, the whole answer is dropped."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from rem_reflect.quotes import Line, find_quote

from .._model import Draft, Evidence, Session
from ._form import Citation, LessonAnswer, parse
from ._grounds import Grounds, owner_words
from ._signatures import signature

_MAX_QUOTE_LENGTH = 400
_OWNER_CONFIDENCE, _FAILURE_CONFIDENCE = 0.7, 0.5


class Dropped(Struct, frozen=True):
    reason: str
    is_unreadable: bool = False
    """The reply was no answer at all, so it says nothing about the session."""


class ModelLesson(Struct, frozen=True):
    """A lesson that a model wrote, and that passed every check."""

    draft: Draft
    answer: LessonAnswer
    """Its skill, reminder and patch are cleared unless the session loaded that skill."""
    quotes: tuple[tuple[Line, str], ...]


def check_answer(
    reply: str,
    session: Session,
    lines: Sequence[Line],
    skills: Mapping[str, str],
    redact: Callable[[str], str],
    at: float,
) -> ModelLesson | Dropped | None:
    """The checked lesson, the reason why it was dropped, or None if the model found no lesson.

    `lines` and `skills` are what the model was shown.
    """
    try:
        answer = parse(reply, redact)
    except ValueError:
        return Dropped("it is not in the form that was asked for", is_unreadable=True)
    if answer is None:
        return None
    located = [_locate(cited, lines) for cited in answer.evidence]
    quotes = tuple(each for each in located if each)
    if len(quotes) < len(located):
        return Dropped("a quote is not verbatim")
    if any(line.record.speaker == "agent" for line, _ in quotes):
        return Dropped("a quote is not from the owner or a tool")
    answer = _with_loaded_skill_only(answer, skills)
    grounds = Grounds(lines, skills.values())
    texts = [answer.advice, answer.trigger, answer.reminder or "", *(e.text for e in answer.patch or ())]
    if objection := grounds.objection(texts, quotes):
        return Dropped(objection)
    lesson = f"{answer.trigger} {answer.advice}"
    owner_quotes = owner_words(quotes, lesson)
    evidence = tuple(_evidence(session, line, quote, at) for line, quote in quotes)
    mistake = signature(lesson, owner_quotes, quotes, grounds.code_that_worked(answer.advice))
    confidence = _OWNER_CONFIDENCE if owner_quotes else _FAILURE_CONFIDENCE
    return ModelLesson(
        Draft("model", mistake, answer.trigger, answer.advice, evidence, confidence), answer, quotes
    )


def _locate(cited: Citation, lines: Sequence[Line]) -> tuple[Line, str] | None:
    """The line that holds the quote, and its exact words; or None.

    Models miscount lines, so the cited number only chooses among the lines that hold the words.
    """

    def likeliest_first(line: Line) -> tuple[bool, bool, int]:
        distance = abs(line.number - (cited.line or 0))
        # A refusal's result repeats the owner's reason, which has a line of its own.
        return distance > 0 and line.record.speaker == "agent", line.record.outcome == "denied", distance

    for line in sorted(lines, key=likeliest_first):
        if (words := find_quote(cited.quote, line)) and sum(map(str.isalnum, words)) > 1:
            return line, words[:_MAX_QUOTE_LENGTH]
    return None


def _with_loaded_skill_only(answer: LessonAnswer, skills: Mapping[str, str]) -> LessonAnswer:
    """The answer with the one kind of skill edit that fits its fault, or none if the skill was not loaded."""
    if answer.skill in skills and answer.fault == "EXECUTION_LAPSE":
        return replace(answer, patch=None)
    if answer.skill in skills and answer.fault == "SKILL_DEFECT":
        return replace(answer, reminder=None)
    return replace(answer, fault=None, skill=None, reminder=None, patch=None)


def _evidence(session: Session, line: Line, quote: str, at: float) -> Evidence:
    said = line.record
    return Evidence(
        session.agent, session.name, session.file, said.source_line, said.speaker, quote, said.at or at
    )
