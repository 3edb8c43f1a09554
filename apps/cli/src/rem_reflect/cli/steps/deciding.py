"""Recording the owner's verdicts."""

import os
import sys

from rem_reflect import proposals
from rem_reflect.proposals import Decision, Proposal, Scope, Verdict, Via
from rem_reflect.redaction import redact
from rem_reflect.store import queue
from rem_reflect.store.database import Database, transaction

from ..context import Context
from ..refusal import Refused, granted

# Agents set these in the shells that they start.
_AGENT_VARIABLES = (
    "CLAUDECODE",
    "CODEX_THREAD_ID",
    "CODEX_SANDBOX",
    "CURSOR_AGENT",
    "AI_AGENT",
    "PI_CODING_AGENT",
)


def find(db: Database, given: str) -> Proposal:
    return queue.get(db, granted(proposals.find_id(given, queue.ids(db))))


def decide(
    context: Context,
    given: str,
    verdict: Verdict,
    *,
    scope: Scope | None = None,
    text: str | None = None,
    guard: bool | None = None,
    trial: bool | None = None,
) -> tuple[Proposal, bool]:
    """The proposal as it now stands, and whether the verdict changed anything."""
    with transaction(context.db, durable=True):
        proposal, text = find(context.db, given), text and redact(text)
        decision = granted(
            proposals.decide(
                proposal, verdict, context.now, _via(), scope=scope, text=text, guard=guard, trial=trial
            )
        )
        return (_apply(context, proposal, decision), True) if decision else (proposal, False)


def undo(context: Context, given: str | None) -> Proposal:
    """With no id, the newest verdict that still stands."""
    with transaction(context.db, durable=True):
        log = queue.decisions(context.db)
        if given is None:
            if not (standing := proposals.standing_verdicts(log)):
                raise Refused("There is no verdict to undo.")
            given = standing[-1].proposal
        proposal = find(context.db, given)
        return _apply(context, proposal, granted(proposals.undo(proposal, log, context.now, _via())))


def _apply(context: Context, proposal: Proposal, decision: Decision) -> Proposal:
    decided = proposals.applied(proposal, decision)
    queue.record(context.db, decision)
    queue.save(context.db, decided)
    return decided


def _via() -> Via:
    if any(os.environ.get(name) for name in _AGENT_VARIABLES):
        return "agent"
    return "terminal" if sys.stdin and sys.stdin.isatty() else "script"
