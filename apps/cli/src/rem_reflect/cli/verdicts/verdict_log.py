"""Recording the owner's verdicts."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct
from msgspec.structs import replace

from rem_reflect import proposals
from rem_reflect.proposals import Decision, Proposal, Scope, Verdict, offers
from rem_reflect.redaction import redact
from rem_reflect.store import queue
from rem_reflect.store.database import Database, transaction

from .. import caller
from ..context import Context
from ..refusal import Refused, granted
from ..user_text import storable
from . import effects, intents
from .effects import Options, Stalled


class Outcome(Struct, frozen=True):
    proposal: Proposal
    """As it is after the verdict, or as it would be after a dry run."""
    changed: bool = True
    preview: str = ""
    """In a dry run, the change that would be made."""
    rivals: tuple[Proposal, ...] = ()
    """The contradicting lessons that an accept set aside, or that its undo brought back."""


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
    trigger: str | None = None,
    check: str | None = None,
    replace_line: int | None = None,
    force: bool = False,
    moved: tuple[str, str] = ("", ""),
    dry_run: bool = False,
) -> Outcome:
    """Gives the verdict on the proposal whose id `given` names. `moved` is a new target and ref for an offer."""
    with _saving_failed_writes(context.db), intents.verdict_transaction(context):
        proposal, text = find(context.db, given), text and storable(text)
        if any(moved):
            proposal = granted(offers.moved(proposal, *map(redact, moved)))
        decision = granted(
            proposals.decide(
                proposal,
                verdict,
                context.now,
                caller.via(),
                scope=scope,
                text=text,
                guard=guard,
                trial=trial,
                trigger=trigger and storable(trigger),
                check=check and storable(check),
            )
        )
        if decision is None:
            return Outcome(proposal, changed=False)
        options = Options(
            reworded=decision.after.advice != proposal.advice, replace_line=replace_line, force=force
        )
        outcome = _apply(context, proposal, decision, options, dry_run)
        rivals = queue.rivals(context.db, proposal) if verdict == "accept" else []
        return replace(outcome, rivals=tuple(_set_aside(context, each, dry_run) for each in rivals))


def add(
    context: Context,
    text: str,
    project: str,
    *,
    scope: Scope | None,
    trigger: str | None,
    check: str | None,
    guard: bool | None,
    dry_run: bool,
) -> Outcome:
    """Accepts a lesson in the owner's words. One that the queue holds with the same words is not added twice."""
    db, text = context.db, storable(text)
    with intents.verdict_transaction(context):
        lesson = proposals.own_lesson(text, project, queue.reaching(db, project), queue.ids(db), context.now)
        decision = granted(
            proposals.decide(
                lesson,
                "accept",
                context.now,
                caller.via(),
                scope=scope,
                text=text,
                guard=guard,
                trigger=trigger and storable(trigger),
                check=check and storable(check),
            )
        )
        if decision is None:
            return Outcome(lesson, changed=False)
        if not dry_run:
            queue.save(db, lesson)
        return _apply(context, lesson, decision, Options(), dry_run)


def undo(context: Context, given: str | None, *, dry_run: bool = False) -> Outcome:
    """Takes back the proposal's latest verdict or, with no id, the latest verdict of all."""
    with intents.verdict_transaction(context):
        log = queue.decisions(context.db)
        if given is None:
            if not (standing := proposals.standing_verdicts(log)):
                raise Refused("There is no verdict to undo.")
            given = standing[-1].proposal
        by_id = {each.id: each for each in queue.everything(context.db)}
        outcomes = []
        for each in proposals.undone_together(find(context.db, given).id, log, by_id):
            decision = granted(proposals.undo(by_id[each], log, context.now, caller.via()))
            outcomes.append(_apply(context, by_id[each], decision, Options(undoing=True), dry_run))
        return replace(outcomes[0], rivals=tuple(each.proposal for each in outcomes[1:]))


def previewed(context: Context, proposal: Proposal, options: Options | None = None) -> Outcome:
    """The outcome of a dry run that leaves the proposal as given."""
    return Outcome(proposal, preview=effects.preview(context, proposal, options or Options()))


@contextmanager
def _saving_failed_writes(db: Database) -> Iterator[None]:
    """Saves why an offer could not be written, after the verdict's transaction has been rolled back."""
    try:
        yield
    except Stalled as stall:
        with transaction(db):
            if (proposal := queue.get(db, stall.proposal)).status != "accepted":
                queue.save(db, offers.stalled(proposal, stall.state, str(stall)))
        raise


def _set_aside(context: Context, rival: Proposal, dry_run: bool) -> Proposal:
    decision = granted(proposals.decide(rival, "reject", context.now, caller.via()))
    return _apply(context, rival, decision, Options(), dry_run).proposal if decision else rival


def _apply(
    context: Context, proposal: Proposal, decision: Decision, options: Options, dry_run: bool
) -> Outcome:
    decided = proposals.applied(proposal, decision)
    if dry_run:
        return previewed(context, decided, options)
    intents.begin(decision)
    decided = effects.enact(context, proposal, decided, options)
    queue.record(context.db, decision)
    queue.save(context.db, decided)
    return Outcome(decided)
