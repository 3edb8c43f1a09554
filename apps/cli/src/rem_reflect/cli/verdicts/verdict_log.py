"""Recording the owner's verdicts."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from rem_reflect import proposals
from rem_reflect.proposals import Decision, Proposal, Scope, Verdict, offers
from rem_reflect.redaction import redact
from rem_reflect.store import queue
from rem_reflect.store.database import Database, transaction

from .. import caller
from ..context import Context
from ..refusal import Refused, granted
from . import effects
from .effects import Options, Stalled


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
    force: bool = False,
    moved: tuple[str, str] = ("", ""),
    dry_run: bool = False,
) -> tuple[Proposal, bool]:
    """The proposal as it now stands, and whether the verdict changed anything.

    A dry run gives it as it would stand, with what would be done in `detail["preview"]`.
    `moved` is another target and ref for an offer.
    """
    with _noting_stalls(context.db), transaction(context.db, durable=True):
        proposal, text = find(context.db, given), text and redact(text)
        if any(moved):
            proposal = granted(offers.moved(proposal, *map(redact, moved)))
        decision = granted(
            proposals.decide(
                proposal, verdict, context.now, caller.via(), scope=scope, text=text, guard=guard, trial=trial
            )
        )
        if decision is None:
            return proposal, False
        options = Options(
            reworded=decision.after.advice != proposal.advice, replace_line=replace_line, force=force
        )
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
        decision = granted(proposals.undo(proposal, log, context.now, caller.via()))
        return _apply(context, proposal, decision, Options(undoing=True), dry_run)


def previewed(context: Context, proposal: Proposal, options: Options | None = None) -> Proposal:
    preview = effects.preview(context, proposal, options or Options())
    return replace(proposal, detail=proposal.detail | {"preview": preview})


@contextmanager
def _noting_stalls(db: Database) -> Iterator[None]:
    try:
        yield
    except Stalled as stall:
        with transaction(db):
            if (proposal := queue.get(db, stall.proposal)).status != "accepted":
                queue.save(db, offers.stalled(proposal, stall.state, str(stall)))
        raise


def _apply(
    context: Context, proposal: Proposal, decision: Decision, options: Options, dry_run: bool
) -> Proposal:
    decided = proposals.applied(proposal, decision)
    if dry_run:
        return previewed(context, decided, options)
    decided = effects.enact(context, proposal, decided, options)
    queue.record(context.db, decision)
    queue.save(context.db, decided)
    return decided
