"""Receipts for what is in force, and sending back to the queue what does not hold."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from rem_reflect import proposals, receipts
from rem_reflect.proposals import IN_FORCE, Decision, Proposal
from rem_reflect.receipts import Acceptance, Receipt
from rem_reflect.store import observations, queue
from rem_reflect.store.database import Database, transaction

from ..context import Context
from .observer import can_measure, observe, skill_of

KINDS = ("lesson", "skill-edit")


class Measured(Struct, frozen=True):
    proposal: Proposal
    receipt: Receipt
    next_step: str


def update_receipts(context: Context) -> None:
    db = context.db
    for each in measure(db):
        # A note that is already there is a question that the owner has yet to answer.
        if each.next_step and not (each.proposal.status == "review" and each.proposal.note):
            with transaction(db):
                current = queue.get(db, each.proposal.id)
                if current.decided_at == each.proposal.decided_at:
                    queue.save(db, replace(current, status="review", note=each.next_step))


def measure(db: Database) -> list[Measured]:
    """Bring the observations up to date, and give a receipt for everything in force."""
    in_force = [proposal for proposal in queue.having(db, IN_FORCE) if proposal.kind in KINDS]
    verdicts = defaultdict(list)
    for decision in proposals.standing_verdicts(queue.decisions(db)):
        verdicts[decision.proposal].append(decision)
    accepted = {proposal.id: _acceptance(proposal, verdicts[proposal.id]) for proposal in in_force}
    observe(db, in_force, accepted)
    return [_measured(db, proposal, accepted[proposal.id]) for proposal in in_force]


def _measured(db: Database, proposal: Proposal, acceptance: Acceptance) -> Measured:
    is_edit = bool(skill_of(proposal))
    sessions = observations.exposures(db, proposal.id, everywhere=is_edit or proposal.scope == "all")
    if is_edit:
        sessions = [replace(s, told_at=s.at) if s.at >= acceptance.first else s for s in sessions]
        delivered = sum(each.told_at is not None for each in sessions)
    else:
        delivered = observations.delivered(db, proposal.id)
    receipt = receipts.receipt(sessions, acceptance, delivered, measurable=can_measure(proposal))
    if is_edit and receipt.verdict == "never-delivered":
        receipt = replace(receipt, reason="No session has loaded the skill since the edit.")
    if not receipts.is_measurable(proposal.signature) and receipt.verdict != "not-working":
        # Most sessions have some failed call, so a few of them say nothing against a skill edit.
        return Measured(proposal, receipt, "")
    step = receipts.next_step(
        proposal.id,
        sessions,
        acceptance,
        receipt.before,
        could_guard=proposal.signature.can_guard and not proposal.guard,
        skill=observations.skill_at_fault(db, proposal.id, acceptance.latest),
        is_skill_edit=is_edit,
    )
    return Measured(proposal, receipt, step)


def _acceptance(proposal: Proposal, verdicts: Sequence[Decision]) -> Acceptance:
    latest = proposal.decided_at or proposal.created_at
    spell = list(_while_in_force(verdicts))
    first = spell[-1].at if spell else latest
    since = next((each.at for each in spell if _reshapes(each)), first)
    # Every session that loads a skill gets its edit, so none can be withheld.
    trial = proposal.trial and not skill_of(proposal)
    return Acceptance(drafted=proposal.created_at, first=first, since=since, latest=latest, trial=trial)


def _while_in_force(verdicts: Sequence[Decision]) -> Iterator[Decision]:
    """Newest first, back to the one that brought it into force."""
    for decision in reversed(verdicts):
        yield decision
        if decision.before.status not in IN_FORCE:
            return


def _reshapes(decision: Decision) -> bool:
    old, new = decision.before, decision.after
    return (old.advice, old.guard, old.trial) != (new.advice, new.guard, new.trial)
