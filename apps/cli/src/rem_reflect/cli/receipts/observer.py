"""Storing what each session shows about each proposal in force."""

from collections.abc import Mapping, Sequence
from itertools import islice

from rem_reflect import receipts
from rem_reflect.proposals import Proposal
from rem_reflect.receipts import Acceptance
from rem_reflect.store import observations
from rem_reflect.store.database import transaction

from ..context import Context
from .check_observer import observe_checks

_BATCH_SIZE = 5_000


def update_observations(
    context: Context, in_force: Sequence[Proposal], accepted: Mapping[str, Acceptance]
) -> None:
    """Check the sessions that changed, and collect a baseline for each newly accepted proposal."""
    db = context.db
    measurable = [proposal for proposal in in_force if receipts.can_measure(proposal)]
    first_quotes = observations.first_quotes(db)
    stamps = {
        each.id: receipts.baseline_stamp(each, accepted[each.id], first_quotes.get(each.id))
        for each in measurable
    }
    stored_stamps = observations.stamps(db)
    if not stamps and not stored_stamps:
        return
    sessions = observations.sessions(db)
    skill_loads = observations.skill_loads(db) if any(map(receipts.edited_skill, measurable)) else {}
    new_ids = {key for key, stamp in stamps.items() if stored_stamps.get(key) != stamp}
    changed = [each for each in sessions if each.stamp != each.observed_stamp]
    observe_checks(context, measurable, accepted, new_ids, receipts.top_level(changed, sessions))
    observed = receipts.observe_sessions(
        sessions,
        [
            each
            for each in measurable
            if receipts.edited_skill(each) or receipts.is_measurable(each.signature)
        ],
        accepted,
        new_ids=new_ids,
        load=lambda session: observations.load(db, session),
        skill_loads=lambda session: skill_loads.get(session.row, {}),
        first_quotes=first_quotes,
    )
    rows = (
        observations.Row(proposal.id, session, root, session.project == proposal.project, seen)
        for proposal, session, root, seen in observed
    )
    while batch := list(islice(rows, _BATCH_SIZE)):
        with transaction(db):
            observations.save(db, batch)
    with transaction(db):
        observations.mark(db, changed, stamps)
