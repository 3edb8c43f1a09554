"""Storing Sno's lessons, and its judgments of whether a delivered lesson helped."""

from rem_reflect import sno
from rem_reflect.lessons import Known
from rem_reflect.proposals import Proposal
from rem_reflect.store import cloud, judgments, queue
from rem_reflect.store.database import Database, transaction

from ..context import Context
from ..refusal import Refused, granted
from .reply_edits import installed_at
from .reply_pages import original_quotes


def keep(context: Context, lesson: sno.CloudLesson) -> str | None:
    """Stores the lesson unless it is stale. Returns a notice, if there is something to tell the owner."""
    db = context.db
    with transaction(db):
        old = queue.get(db, lesson.id) if lesson.id in queue.ids(db) else None
        if old and old.kind != "lesson":
            raise Refused("another proposal has its id")
        is_stale = sno.is_stale(lesson.judgment_id, cloud.judgment_of(db, lesson.id))
        if is_stale or judgments.item_of(db, lesson.judgment_id):
            return None
        if old and sno.keeps_its_words(old):
            # Linking this judgment would send Sno the owner's verdict for words that they never saw.
            queue.save(db, sno.annotated(old, lesson))
            return None
        return _admit(context, lesson, old)


def count_reading(db: Database, run: str, reading: sno.CloudReading) -> str | None:
    """Counts the judgment once. Returns a notice if it sends the lesson back to the queue."""
    with transaction(db):
        if reading.lesson_id not in queue.ids(db):
            raise Refused("there is no such lesson here")
        if not judgments.add_reading(
            db, reading.trace_id, reading.lesson_id, reading.followed, reading.effect, run
        ):
            return None
        before = queue.get(db, reading.lesson_id)
        after = sno.after_reading(before, reading)
        queue.save(db, after)
    return f"{after.id} is back in the queue. {after.note}" if after.status != before.status else None


def _admit(context: Context, lesson: sno.CloudLesson, old: Proposal | None) -> str | None:
    db, cited = context.db, original_quotes(context.db, lesson.quotes)
    proven = granted(sno.proven_citations(lesson, old))
    project = granted(sno.lesson_project(lesson, old, cited))
    evidence = sno.lesson_evidence(lesson, project, cited)
    skill = installed_at(context, project, lesson.target) if lesson.layer == "skill" else None
    proposal = sno.as_proposal(
        lesson, old, project, sorted(proven), skill.name if skill else None, context.now
    )
    rejected = [
        Known(each.id, each.signature, each.advice, queue.evidence(db, each.id), each.source)
        for each in sno.rejected_in_scope(proposal, queue.having(db, ["rejected", "retired"]))
    ]
    if twin := sno.in_the_same_words(proposal, rejected):
        cloud.link(db, "lesson", twin, lesson.judgment_id)
        return f"Sno's lesson {lesson.id} repeats {twin}, which you rejected. It stays rejected."
    page = judgments.page(db, lesson.page_id) if lesson.page_id else None
    proposal = sno.with_status(proposal, lesson, evidence, rejected, page.fields if page else {}, proven)
    queue.save(db, proposal, evidence)
    cloud.link(db, "lesson", lesson.id, lesson.judgment_id)
    if lesson.page_id:
        judgments.give_lesson(db, lesson.page_id, lesson.id)
    if proposal.status == "accepted":
        reach = "all projects" if proposal.scope == "all" else project
        return (
            f"Sno verified {lesson.id}, so it is now in force in {reach}: “{lesson.advice}” "
            f"To remove it: rem-reflect reject {lesson.id}"
        )
    return f"Sno's lesson {lesson.id} waits for your verdict." if proposal.status == "pending" else None
