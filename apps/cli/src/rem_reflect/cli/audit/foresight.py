"""What a lesson's check would have done, shown before a verdict."""

import math
import time

from msgspec import Struct

from rem_reflect import audit
from rem_reflect.audit import Replayed
from rem_reflect.proposals import Proposal
from rem_reflect.store import past_sessions

from .. import caller
from ..context import Context
from ..scope import project_at
from ..terminal import count
from .auditing import Audited, rule_of
from .replaying import Replayer


class Foresight(Struct, frozen=True):
    audited: Audited
    summary: str


def foresee(context: Context, proposal: Proposal, seconds: float = math.inf) -> Foresight | None:
    """The replay of the lesson's check, newest sessions first until `seconds` have passed. None with no check."""
    if (rule := rule_of(proposal)) is None:
        return None
    # An agent reads only its own project.
    project = rule.project or (project_at(context.db, ".") if caller.agent() else None)
    replayer, deadline, covered = Replayer(context), time.monotonic() + seconds, "your history"
    sessions: list[Replayed] = []
    for session in past_sessions.newest_first(context.db, project):
        if sessions and time.monotonic() > deadline:
            covered = f"your latest {count(len(sessions), 'session')} (`show` covers them all)"
            break
        sessions += replayer.session([rule.check], session)
    found = audit.summed(sessions)
    summary = f"The check was replayed over {covered}. {audit.about_stops(rule.check, found)}"
    return Foresight(Audited(rule, found), summary)
