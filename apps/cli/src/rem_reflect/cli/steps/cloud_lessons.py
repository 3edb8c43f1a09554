"""Keeping Sno's lessons, and counting its judgments of the lessons that sessions were told.

The status, the project and the counts are ours. What is in force or rejected keeps its words.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from rem_reflect import lessons, sno
from rem_reflect.lessons import Draft, Evidence, Known, Signature
from rem_reflect.proposals import IN_FORCE, Proposal, Status
from rem_reflect.store import cloud, judgments, queue
from rem_reflect.store.database import Database, transaction

from ..context import Context
from ..refusal import Refused
from .cloud_edits import installed_at
from .cloud_pages import as_said, project_of

_UNLISTED = "Sno did not list it, so it cannot be accepted."
_GAINED_IN_FORCE = ("did_not_prevent", "criterion_judgment")
_SET_BY_A_JUDGMENT = ("listed", "skill", "reminder", "at_once", "page")


def keep(context: Context, lesson: sno.CloudLesson) -> str | None:
    db = context.db
    with transaction(db):
        old = queue.get(db, lesson.id) if lesson.id in queue.ids(db) else None
        if old and old.kind != "lesson":
            raise Refused("another proposal has its id")
        is_stale = lesson.judgment_id <= (cloud.judgment_of(db, lesson.id) or "")
        if is_stale or judgments.item_of(db, lesson.judgment_id):
            return None
        if old and (old.status in IN_FORCE or old.status == "rejected"):
            _annotate(db, old, lesson)
            return None
        return _admit(context, lesson, old)


def count_reading(db: Database, run: str, reading: sno.CloudReading) -> str | None:
    with transaction(db):
        if reading.lesson_id not in queue.ids(db):
            raise Refused("there is no such lesson here")
        lesson, effect = queue.get(db, reading.lesson_id), reading.effect
        is_new = judgments.add_reading(db, reading.trace_id, lesson.id, reading.followed, effect, run)
        has_test = all(_from_sno(lesson).get(name) for name in ("expected_result", "success_criteria"))
        if not (
            is_new and reading.followed == "yes" and effect != "neutral" and (has_test or reading.labelled)
        ):
            return None
        tally = {name: _counter(lesson, name) + (name == effect) for name in ("helped", "harmful")}
        lesson = replace(lesson, detail=lesson.detail | tally | {"measured": True})
        doubted = lesson.status == "accepted" and effect == "harmful" and tally["harmful"] > tally["helped"]
        note = f"Sno judged it harmful more often than helpful ({tally['harmful']} to {tally['helped']})."
        queue.save(db, replace(lesson, status="review", note=note) if doubted else lesson)
        return f"{lesson.id} is back in the queue. {note}" if doubted else None


def _annotate(db: Database, old: Proposal, lesson: sno.CloudLesson) -> None:
    """The judgment is not linked: the owner's verdict would be sent for words that they never saw."""
    if old.status in IN_FORCE and lesson.fields.get("did_not_prevent") is True:
        gained = {name: lesson.fields[name] for name in _GAINED_IN_FORCE if name in lesson.fields}
        queue.save(db, replace(old, detail=old.detail | gained))


def _admit(context: Context, lesson: sno.CloudLesson, old: Proposal | None) -> str | None:
    db, cited = context.db, as_said(context.db, lesson.quotes)
    earlier = old.detail.get("citations") if old else None
    proven = {*lesson.quotes.proven, *(earlier if isinstance(earlier, list) else ())}
    if not cited and proven.isdisjoint(lesson.quotes.unproven):
        raise Refused("none of its quotes is in what was sent")
    project = _project(lesson, old, cited)
    evidence = tuple(each for where, each in cited if where == project or lesson.layer != "project")
    proposal = _proposal(context, lesson, old, project, sorted(proven))
    rejected = [
        each
        for each in queue.having(db, ["rejected"])
        if each.kind == "lesson" and ("all" in (each.scope, proposal.scope) or each.project == project)
    ]
    if twin := _in_the_same_words(proposal, rejected):
        cloud.link(db, "lesson", twin, lesson.judgment_id)
        return f"Sno's lesson {lesson.id} repeats {twin}, which you rejected. It stays rejected."
    doubt = _doubt(db, lesson, proposal, evidence, rejected, proven)
    proposal = _with_status(proposal, lesson, doubt)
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


def _project(lesson: sno.CloudLesson, old: Proposal | None, cited: Sequence[tuple[str, Evidence]]) -> str:
    if old is None:
        return lesson.target if lesson.target in lesson.quotes.projects else project_of(cited)
    if cited and old.project not in lesson.quotes.projects and lesson.layer == "project":
        raise Refused("a lesson of another project has its id")
    return old.project


def _proposal(
    context: Context, lesson: sno.CloudLesson, old: Proposal | None, project: str, proven: list[str]
) -> Proposal:
    base = old or Proposal(
        id=lesson.id,
        source="sno",
        project=project,
        trigger=lesson.trigger,
        advice=lesson.advice,
        signature=lesson.signature,
        confidence=0.7,
        created_at=context.now,
    )
    detail = {name: each for name, each in base.detail.items() if name not in _SET_BY_A_JUDGMENT}
    detail |= {"sno": lesson.fields, "citations": proven, "listed": lesson.listed, "page": lesson.page_id}
    if lesson.layer == "skill" and (skill := installed_at(context, project, lesson.target)):
        detail |= {"skill": skill.name, "reminder": lesson.advice}
    # Drafting knows its own lessons again by their signature.
    renewed = lesson.signature.error and base.signature.key == lesson.signature.key
    return replace(
        base,
        source="sno",
        scope="all" if lesson.layer == "general" and lesson.listed else "project",
        trigger=lesson.trigger,
        advice=lesson.advice,
        signature=lesson.signature if renewed else base.signature,
        detail=detail,
    )


def _in_the_same_words(proposal: Proposal, rejected: Sequence[Proposal]) -> str | None:
    """Without signatures and evidence, only the words can match."""
    known = [Known(each.id, Signature(each.advice.casefold()), each.advice, ()) for each in rejected]
    draft = Draft("model", Signature(proposal.advice.casefold()), proposal.trigger, proposal.advice, (), 1.0)
    return lessons.recognise([draft], known)[0]


def _doubt(
    db: Database,
    lesson: sno.CloudLesson,
    proposal: Proposal,
    evidence: tuple[Evidence, ...],
    rejected: Sequence[Proposal],
    proven: set[str],
) -> str:
    """Why it must wait for the owner, even if Sno verified it."""
    if not proven.issuperset(lesson.quotes.unproven):
        return "Some of Sno's quotes are not in what was sent, and were left out."
    page = judgments.page(db, lesson.page_id) if lesson.page_id else None
    if page and page.fields.get("superseded"):
        return "Sno has withdrawn the finding behind it."
    known = [Known(p.id, p.signature, p.advice, queue.evidence(db, p.id), p.source) for p in rejected]
    draft = Draft("model", proposal.signature, proposal.trigger, proposal.advice, evidence, 1.0)
    if kin := lessons.recognise([draft], known)[0]:
        return f"You rejected {kin}, which is about the same mistake."
    return ""


def _with_status(proposal: Proposal, lesson: sno.CloudLesson, doubt: str) -> Proposal:
    if proposal.status not in ("pending", "unlisted"):
        return proposal
    if lesson.listed and lesson.verified and not doubt:
        at_once = {"at_once": "Sno listed and verified it, and its quotes check."}
        return replace(proposal, status="accepted", note="", detail=proposal.detail | at_once)
    status: Status = "pending" if lesson.listed else "unlisted"
    return replace(proposal, status=status, note=doubt if lesson.listed else _UNLISTED)


def _from_sno(lesson: Proposal) -> dict[str, object]:
    fields = lesson.detail.get("sno")
    return fields if isinstance(fields, dict) else lesson.detail


def _counter(lesson: Proposal, name: str) -> int:
    value = lesson.detail.get(name)
    return value if isinstance(value, int) else 0
