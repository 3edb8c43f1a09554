"""Recording the owner's verdicts."""

import os
import sys

from msgspec.structs import replace

from rem_reflect import proposals
from rem_reflect.proposals import Decision, Proposal, Scope, Verdict, Via
from rem_reflect.redaction import redact
from rem_reflect.store import queue
from rem_reflect.store.database import Database, transaction

from .. import effects
from ..context import Context
from ..effects import Options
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
    replace_line: int | None = None,
    dry_run: bool = False,
) -> tuple[Proposal, bool]:
    """The proposal as it now stands, and whether the verdict changed anything.

    A dry run gives it as it would stand, with what would be done in `detail["preview"]`.
    """
    with transaction(context.db, durable=True):
        proposal, text = find(context.db, given), text and redact(text)
        decision = granted(
            proposals.decide(
                proposal, verdict, context.now, _via(), scope=scope, text=text, guard=guard, trial=trial
            )
        )
        if decision is None:
            return proposal, False
        options = Options(reworded=decision.after.advice != proposal.advice, replace_line=replace_line)
        return _apply(context, proposal, decision, options, dry_run), True


def undo(context: Context, given: str | None, *, dry_run: bool = False) -> Proposal:
    """With no id, the newest verdict that still stands."""
    with transaction(context.db, durable=True):
        log = queue.decisions(context.db)
        if given is None:
            if not (standing := proposals.standing_verdicts(log)):
                raise Refused("There is no verdict to undo.")
            given = standing[-1].proposal
        proposal = find(context.db, given)
        decision = granted(proposals.undo(proposal, log, context.now, _via()))
        return _apply(context, proposal, decision, Options(undoing=True), dry_run)


def _apply(
    context: Context, proposal: Proposal, decision: Decision, options: Options, dry_run: bool
) -> Proposal:
    decided = proposals.applied(proposal, decision)
    if dry_run:
        return replace(
            decided, detail=decided.detail | {"preview": effects.preview(context, decided, options)}
        )
    decided = effects.enact(context, proposal, decided, options)
    queue.record(context.db, decision)
    queue.save(context.db, decided)
    return decided


def _via() -> Via:
    if any(os.environ.get(name) for name in _AGENT_VARIABLES):
        return "agent"
    return "terminal" if sys.stdin and sys.stdin.isatty() else "script"
