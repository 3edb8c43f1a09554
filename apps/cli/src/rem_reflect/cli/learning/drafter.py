"""Drafting lessons without a model, and merging them into the queue."""

import os
from collections.abc import Mapping, Sequence
from functools import lru_cache

from msgspec.structs import replace

from rem_reflect import lessons, proposals
from rem_reflect.host import instructions
from rem_reflect.lessons import Draft, Evidence, Instruction
from rem_reflect.proposals import Admission, Proposal
from rem_reflect.redaction import redact
from rem_reflect.store import costs, fingerprints, history, notes, queue
from rem_reflect.store.database import Database, transaction

_DRAFTED = "drafted from"
"""A note: by the fingerprint of each project's inputs, the ids of the proposals that its drafts went to."""
_RATED = "rated from"


def draft_lessons(db: Database, since: float, now: float) -> set[str]:
    """Draft lessons for each project with sessions after `since`. Returns the ids that the drafts went to.

    A project is passed over if its sessions, instructions and lessons are as the last drafting left them.
    """
    earlier = notes.get_json(db, _DRAFTED, dict[str, list[str]])
    drafted, touched = {}, set[str]()
    for project in history.projects(db, since):
        stamps, written = history.stamps(db, project, since, now), instruction_lines(db, project)
        fingerprint, rows_written = _fingerprint(db, project, stamps, written), db.total_changes
        if (ids := earlier.get(fingerprint)) is None:
            drafts = _with_verified_quotes(db, lessons.draft(history.sessions(db, project, since, now)))
            ids = [each.proposal.id for each in admit(db, project, drafts, now)]
        touched.update(ids, _offer_written_checks(db, project, written, now))
        # The next run must compare with the lessons as this one has left them.
        if db.total_changes > rows_written:
            fingerprint = _fingerprint(db, project, stamps, written)
        drafted[fingerprint] = ids
    with transaction(db):
        _rate_if_changed(db, now)
        notes.put_json(db, _DRAFTED, drafted)
    return touched


def admit(
    db: Database, project: str, drafts: Sequence[Draft], now: float, named: Mapping[str, str] | None = None
) -> list[Admission]:
    """Merge the drafts into the queue, and return how it took each. `named` gives ids by signature key."""
    if not drafts:
        return []
    written = instruction_lines(db, project)
    with transaction(db):
        known = known_lessons(db, project)
        admitted = proposals.admit(drafts, project, known, written, queue.ids(db), now, named)
        for admission in admitted:
            queue.save(db, admission.proposal, admission.evidence)
    return admitted


def instruction_lines(db: Database, project: str) -> list[Instruction]:
    lines = instructions.lines(history.folders(db, project))
    return [Instruction(file, number, redact(text)) for file, number, text in lines]


def known_lessons(db: Database, project: str) -> dict[str, tuple[Proposal, tuple[Evidence, ...]]]:
    """By id, the lessons that apply to the project, with their evidence. Duplicates are first folded into one."""
    for twin, kept in proposals.twins(_lessons_for_project(db, project)).items():
        queue.fold(db, twin, kept)
    return {p.id: (p, queue.evidence(db, p.id)) for p in _lessons_for_project(db, project)}


def rate(db: Database, now: float) -> None:
    """Count each proposal's sessions and cost from its evidence, and rank it."""
    occasions, newest = queue.occasions(db), history.newest(db, now)
    for proposal in queue.everything(db):
        # A finding's miner counts its sessions, which are more than it quotes.
        if proposal.kind != "finding" and (times := occasions.get(proposal.id)):
            evidence = queue.evidence(db, proposal.id)
            cheapness = lessons.cheapness(costs.refresh(db, proposal, evidence), evidence)
            queue.rate(db, proposal.id, proposals.rank(proposal, times, newest, cheapness), len(times))


def _rate_if_changed(db: Database, now: float) -> None:
    """Rates, unless the queue and the history are as the last rating left them."""

    def fingerprint() -> str:
        queued = [(each, queue.evidence(db, each.id)) for each in queue.everything(db)]
        return fingerprints.of([queued, history.newest(db, now), costs.history_stamp(db)])

    if notes.get(db, _RATED) != fingerprint():
        rate(db, now)
        notes.put(db, _RATED, fingerprint())


def _fingerprint(db: Database, project: str, stamps: list[object], written: Sequence[Instruction]) -> str:
    """A digest of all that decides what drafting does to the queue. `stamps` stand for the sessions."""
    # `rate` works out the score and the count afterwards, from the evidence.
    known = [
        (replace(lesson, score=0, sessions=0), queue.evidence(db, lesson.id))
        for lesson in sorted(_lessons_for_project(db, project), key=lambda each: each.id)
    ]
    return fingerprints.of([project, stamps, written, known])


def _offer_written_checks(
    db: Database, project: str, written: Sequence[Instruction], now: float
) -> list[str]:
    """Queues the checks that the project's instruction files state, and returns the ids of the new ones."""
    # A checkout that is out of reach says nothing about its rules.
    if not any(map(os.path.isdir, history.folders(db, project))):
        return []
    with transaction(db):
        taken = queue.ids(db)
        changed = proposals.admit_written_checks(
            written, project, _lessons_for_project(db, project), taken, now
        )
        for lesson in changed:
            queue.save(db, lesson)
    return [lesson.id for lesson in changed if lesson.id not in taken]


def _lessons_for_project(db: Database, project: str) -> list[Proposal]:
    return [proposal for proposal in queue.reaching(db, project) if proposal.kind == "lesson"]


def _with_verified_quotes(db: Database, drafts: Sequence[Draft]) -> list[Draft]:
    @lru_cache(maxsize=1)
    def of_session(agent: str, session: str, file: str) -> dict[tuple[str, int], list[str]]:
        return history.texts(db, agent, session, file)

    def texts(cited: Evidence) -> list[str]:
        return of_session(cited.agent, cited.session, cited.file).get((cited.speaker, cited.line), [])

    return lessons.proven(drafts, texts)
