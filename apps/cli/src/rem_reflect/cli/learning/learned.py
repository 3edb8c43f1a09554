"""Merging the lessons of a model's answer into the queue."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from rem_reflect import lessons as drafting
from rem_reflect import proposals
from rem_reflect.learn import LearnedLesson
from rem_reflect.lessons import Signature
from rem_reflect.proposals import Learned
from rem_reflect.redaction import redact
from rem_reflect.store import cited_calls, queue
from rem_reflect.store.database import Database, transaction

from ..context import Context
from . import drafter

_MOST_FAILURES = 20


def admit_learned(context: Context, project: str, lessons: Sequence[LearnedLesson]) -> list[Learned]:
    """What became of each lesson, in the same order, with its proposal as it is stored and ranked."""
    if not lessons:
        return []
    db, answer = context.db, list(map(_redacted, lessons))
    written = drafter.instruction_lines(db, project)
    with transaction(db):
        known = drafter.known_lessons(db, project)
        results = proposals.admit_learned(
            answer, project, known, written, queue.ids(db), context.now, partial(_signature, db)
        )
        for each in results:
            for draft in each.replaced:
                queue.drop_evidence(db, draft.id)
                if draft.id != each.proposal.id:
                    queue.fold(db, draft.id, each.proposal.id)
            queue.save(db, each.proposal, each.evidence)
            if each.offered:
                queue.save(db, each.offered, each.evidence)
        drafter.rate(db, context.now)
        return [replace(each, proposal=queue.get(db, each.proposal.id)) for each in results]


def _redacted(lesson: LearnedLesson) -> LearnedLesson:
    """The lesson with the model's own words masked. Its quotes are from the store, and so already are."""
    return replace(
        lesson,
        trigger=redact(lesson.trigger),
        advice=redact(lesson.advice),
        check=lesson.check and redact(lesson.check),
        cues=tuple(map(redact, lesson.cues)),
    )


def _signature(db: Database, lesson: LearnedLesson) -> Signature:
    from_tools = [each for each in lesson.evidence if each.speaker == "tool"][:_MOST_FAILURES]
    failures = [(call, each.quote) for each in from_tools if (call := cited_calls.failed(db, each))]
    text = f"{lesson.trigger} {lesson.advice}"
    return drafting.learned_signature(text, lesson.advice, lesson.evidence, failures)
