"""Receipts for the proposals in force. Those that are not working go back to the queue."""

from collections import defaultdict

from msgspec.structs import replace

from rem_reflect import proposals, receipts
from rem_reflect.proposals import IN_FORCE, KINDS, Proposal
from rem_reflect.receipts import Acceptance, CheckCounts, Measured
from rem_reflect.store import observations, queue
from rem_reflect.store.database import Database, transaction

from ..context import Context
from ..history.deliveries import import_deliveries
from .observer import update_observations


def update_receipts(context: Context) -> None:
    """Put each proposal that needs the owner's review back in the queue, with a note that says why."""
    db = context.db
    for each in measure(context):
        if each.needs_review:
            with transaction(db):
                current = queue.get(db, each.proposal.id)
                # The owner may have given a verdict while it was being measured.
                if current.decided_at == each.proposal.decided_at:
                    queue.save(db, replace(current, status="review", note=each.next_step))


def measure(context: Context) -> list[Measured]:
    """A receipt for each lesson and skill edit in force. It brings the stored observations up to date."""
    db, now = context.db, context.now
    in_force = [proposal for proposal in queue.having(db, IN_FORCE) if KINDS[proposal.kind].gets_receipt]
    verdicts = defaultdict(list)
    for decision in proposals.standing_verdicts(queue.decisions(db)):
        verdicts[decision.proposal].append(decision)
    accepted = {each.id: receipts.acceptance_of(each, verdicts[each.id]) for each in in_force}
    update_observations(context, in_force, accepted)
    return [_measure_one(db, proposal, accepted[proposal.id], now) for proposal in in_force]


def of_retired(context: Context) -> list[Measured]:
    """The receipt of each retired lesson, as it stood when the lesson was retired."""
    db, kept = context.db, []
    for lesson in queue.having(db, ["retired"]):
        verdicts = proposals.standing_verdicts(queue.decisions(db, lesson.id))
        as_it_was = proposals.with_standing(lesson, verdicts[-1].before) if verdicts else lesson
        measured = _measure_one(db, as_it_was, receipts.acceptance_of(as_it_was, verdicts[:-1]), context.now)
        kept.append(replace(measured, proposal=lesson, next_step=""))
    return kept


def check_counts(context: Context, proposal: Proposal) -> CheckCounts | None:
    """The counts of a lesson's check, or None unless it has one and is in force. A read-only store will do."""
    if proposal.status not in IN_FORCE or not proposals.check_of(proposal):
        return None
    import_deliveries(context)
    verdicts = proposals.standing_verdicts(queue.decisions(context.db, proposal.id))
    return _measure_one(context.db, proposal, receipts.acceptance_of(proposal, verdicts), context.now).counts


def _measure_one(db: Database, proposal: Proposal, acceptance: Acceptance, now: float) -> Measured:
    measured = receipts.measure(
        proposal,
        acceptance,
        observations.exposures(
            db, proposal.id, now, acceptance.since, everywhere=receipts.applies_everywhere(proposal)
        ),
        observations.delivered(db, proposal.id),
        observations.skill_at_fault(db, proposal.id, acceptance.latest),
    )
    if not proposals.check_of(proposal):
        return measured
    chances, breaks = observations.check_counts(db, proposal.id, now, acceptance.since)
    return receipts.with_counts(
        measured, acceptance, chances, breaks, observations.interventions(db, proposal.id)
    )
