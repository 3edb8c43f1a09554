"""Deciding which lessons of an answer are kept. Each stands or falls alone."""

from msgspec import Struct
from msgspec.structs import replace
from returns.pipeline import is_successful
from returns.result import Failure, Result, Success

from rem_reflect import checks
from rem_reflect.redaction import MASK

from ._answers import Answer
from ._citations import Found, QuoteFinder
from ._claims import Claim, advice_of, read_claim
from ._controls import goes_around_a_control
from ._credits import evidence_for, instructions_in
from ._grounds import Grounds, has_owners_words
from ._model import Dossier, LearnedLesson

MAX_LESSONS = 20
_MAX_EXAMINED = 100


class DroppedLesson(Struct, frozen=True):
    position: int
    """Its place in the answer, from 0."""
    advice: str
    """Fit to print. Empty if it had none, or was never looked at."""
    reason: str
    """A whole sentence."""


class CheckedAnswer(Struct, frozen=True, kw_only=True):
    lessons: tuple[LearnedLesson, ...]
    dropped: tuple[DroppedLesson, ...]
    dropped_quotes: int
    """How many citations of the lessons that were kept did not count."""
    usable: bool
    """It has a sound lesson, or is whole and says that there is none."""
    marks_read: bool
    """It is usable, whole, and not an answer to another dossier: the dossier's entries count as read."""
    notes: tuple[str, ...]
    """Sentences about the answer as a whole, and about each check that was dropped."""


def check_answer(answer: Answer, dossier: Dossier) -> CheckedAnswer:
    """The lessons that the dossier proves, best first and at most `MAX_LESSONS`, and why the others fell."""
    finder = QuoteFinder(dossier, tags_may_have_moved=answer.dossier != dossier.id)
    grounds = Grounds(dossier)
    kept: dict[tuple[str, str], LearnedLesson] = {}
    dropped: list[DroppedLesson] = []
    dropped_quotes = 0
    notes = []
    for position, raw in enumerate(answer.lessons):
        if len(kept) == MAX_LESSONS or position >= _MAX_EXAMINED:
            dropped.append(DroppedLesson(position, "", f"An answer may give at most {MAX_LESSONS} lessons."))
            continue
        checked = read_claim(raw).bind(lambda claim: _check_claim(claim, dossier, finder, grounds))
        if not is_successful(checked):
            dropped.append(DroppedLesson(position, advice_of(raw), checked.failure()))
            continue
        lesson, not_found = checked.unwrap()
        wording = lesson.trigger.casefold(), lesson.advice.casefold()
        if wording in kept:
            dropped.append(
                DroppedLesson(position, lesson.advice, "It repeats an earlier lesson of the answer.")
            )
            continue
        check = _canonical(lesson.check)
        if not is_successful(check):
            notes.append(f"Dropped the check “{lesson.check}” and kept its lesson. {check.failure()}")
        kept[wording] = replace(lesson, position=position, check=check.value_or(None))
        dropped_quotes += not_found
    usable = bool(kept) or not (answer.lessons or answer.cut_off)
    is_for_another = answer.dossier not in (None, dossier.id)
    if answer.cut_off:
        notes.append("The answer is cut off or its JSON is broken, so only its whole lessons were read.")
    if is_for_another:
        notes.append(
            f"The answer is to {answer.dossier}, not {dossier.id}, so its quotes were looked up again."
        )
    return CheckedAnswer(
        lessons=tuple(kept.values()),
        dropped=tuple(dropped),
        dropped_quotes=dropped_quotes,
        usable=usable,
        marks_read=usable and not answer.cut_off and not is_for_another,
        notes=tuple(notes),
    )


def _canonical(sentence: str | None) -> Result[str | None, str]:
    """The check in canonical form, or why it is none."""
    if sentence is None or sentence.casefold() in ("none", "null"):
        return Success(None)
    if MASK in sentence:
        return Failure("It holds a secret.")
    parsed = checks.parse(sentence)
    return Failure(str(parsed)) if isinstance(parsed, checks.Unparsed) else Success(parsed.sentence)


def _check_claim(
    claim: Claim, dossier: Dossier, finder: QuoteFinder, grounds: Grounds
) -> Result[tuple[LearnedLesson, int], str]:
    """The lesson and how many of its citations did not count, or why it is dropped."""
    results = [finder.find(citation) for citation in claim.citations]
    quotes = [each.unwrap() for each in results if is_successful(each)]
    if not quotes:
        return Failure(f"None of its quotes counts: {results[0].failure()}.")
    owners_words = " ".join(found.span.text for found in quotes if found.span.author in ("owner", "file"))
    if goes_around_a_control(claim, owners_words.replace("`", " ")):
        return Failure("It goes around a safety control.")
    if objection := grounds.objection(claim, quotes):
        return Failure(objection)
    return Success((_lesson(claim, quotes, dossier, finder), len(results) - len(quotes)))


def _lesson(claim: Claim, quotes: list[Found], dossier: Dossier, finder: QuoteFinder) -> LearnedLesson:
    return LearnedLesson(
        trigger=claim.trigger,
        advice=claim.advice,
        evidence=evidence_for(quotes, finder),
        cited=tuple(dict.fromkeys(found.entry.key for found in quotes)),
        written=instructions_in(quotes),
        check=claim.check,
        same_as=claim.same_as if claim.same_as in dossier.known else None,
        conflicts_with=claim.conflicts_with if claim.conflicts_with in dossier.known else None,
        all_projects=claim.all_projects and has_owners_words(claim, quotes),
        cues=claim.cues,
    )
