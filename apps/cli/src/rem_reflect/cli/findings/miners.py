"""Runs the miners, and puts their findings into the queue."""

from msgspec import Struct

from rem_reflect import proposals
from rem_reflect.mining import findings
from rem_reflect.store import history, notes, queue
from rem_reflect.store.database import transaction

from ..context import Context
from ..models.gateway import Models
from .judge import judge_findings
from .prose import reword_findings
from .surroundings import surroundings

# Raise the number when what belongs in the queue changes: the next run then mines, whenever the last did.
_LAST_MINED = "last mined, rules 2"
# Half a day short, so that a daily timer that fires a little early does not delay mining by a day.
_WEEK = 6.5 * 86_400


class Mined(Struct, frozen=True):
    sessions: int
    new: list[str]


def mine(context: Context, since: float, models: Models) -> Mined:
    db = context.db
    noticed = [
        findings.notice(project, session)
        for project in history.projects(db, since)
        for session in history.sessions(db, project, since, context.now)
        if session.parent is None
    ]
    found = findings.mine(noticed, surroundings(context, since))
    with transaction(db):
        known = {p.id: (p, queue.evidence(db, p.id)) for p in queue.everything(db) if p.kind == "finding"}
        admitted = proposals.admit_findings(found, known, queue.ids(db), context.now)
        for each in admitted:
            if each.proposal.status in ("pending", "unlisted", "tbd"):
                queue.drop_evidence(db, each.proposal.id)
            queue.save(db, each.proposal, each.evidence)
        notes.put_time(db, _LAST_MINED, context.now)
    judge_findings(context, models)
    reword_findings(context, models)
    pending_before = {key for key, (proposal, _) in known.items() if proposal.status == "pending"}
    new = [each.proposal.id for each in admitted if each.proposal.status == "pending"]
    return Mined(
        len({(n.agent, n.session) for n in noticed}),
        [key for key in new if key not in pending_before],
    )


def mine_weekly(context: Context, since: float, models: Models) -> None:
    """Mines if a week has passed. On other days it only judges the findings that were left for later."""
    if 0 <= context.now - notes.get_time(context.db, _LAST_MINED) < _WEEK:
        judge_findings(context, models)
    elif new := mine(context, since, models).new:
        models.notices.append(f"The weekly mining found {', '.join(new)}. See `rem-reflect review`.")
