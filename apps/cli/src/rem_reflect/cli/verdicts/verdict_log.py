"""Recording the owner's verdicts."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TypedDict, Unpack

from msgspec import Struct
from msgspec.structs import replace
from returns.result import Failure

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

_REASON_LIMIT = 1000


class Outcome(Struct, frozen=True):
    proposal: Proposal
    """As it is after the verdict, or as it would be after a dry run."""
    changed: bool = True
    preview: str = ""
    """In a dry run, the change that would be made."""
    rivals: tuple[Proposal, ...] = ()
    """The contradicting lessons that an accept set aside, or that its undo brought back."""
    withdrawn: tuple[Proposal, ...] = ()
    """The copies and checks that went with a retired lesson."""
    shared_files: tuple[str, ...] = ()
    """The shared files that a retired lesson left, or that it returned to."""


class Changes(TypedDict, total=False):
    """What the owner can give with a verdict. `moved` is a new target and ref for an offer."""

    scope: Scope | None
    text: str | None
    guard: bool | None
    trial: bool | None
    trigger: str | None
    check: str | None
    title: str | None
    reason: str
    replace_line: int | None
    force: bool
    moved: tuple[str, str]


def find(db: Database, given: str) -> Proposal:
    return queue.get(db, granted(proposals.find_id(given, queue.ids(db))))


def find_all(db: Database, given: Sequence[str]) -> list[Proposal]:
    """The proposals that `given` names, each once. Refuses with every id that names none, or several."""
    ids = queue.ids(db)
    found = [proposals.find_id(each, ids) for each in given]
    if faults := [each.failure().reason for each in found if isinstance(each, Failure)]:
        raise Refused(" ".join([*faults, "Nothing was changed."] if len(given) > 1 else faults))
    return [queue.get(db, each) for each in dict.fromkeys(each.unwrap() for each in found)]


def decide(
    context: Context, given: str, verdict: Verdict, *, dry_run: bool = False, **changes: Unpack[Changes]
) -> Outcome:
    """Gives the verdict on the proposal whose id `given` names."""
    return decide_all(context, [given], verdict, dry_run=dry_run, **changes)[0]


def decide_all(
    context: Context,
    given: Sequence[str],
    verdict: Verdict,
    *,
    dry_run: bool = False,
    checks_seen: Mapping[str, str | None] | None = None,
    **changes: Unpack[Changes],
) -> list[Outcome]:
    """Gives the verdict on each proposal that `given` names or, if one is refused, on none.

    `checks_seen` has, by id, the check that the owner was shown. A proposal whose check is another is refused.
    """
    with _saving_failed_writes(context.db, context.now), intents.verdict_transaction(context):
        found = find_all(context.db, given)
        for each in found:
            if checks_seen and checks_seen[each.id] != proposals.check_of(each):
                raise Refused(f"A run has just changed the check of {each.id}. Read it again.")
        if len(found) > 1:
            _rehearse(context, found, verdict, changes)
        return [_decide_one(context, each.id, verdict, dry_run, changes) for each in found]


def _rehearse(context: Context, found: Sequence[Proposal], verdict: Verdict, changes: Changes) -> None:
    """Refuses what can be foreseen, before a target's command has run that could not be taken back."""
    ids = {each.id for each in found}
    for each in found:
        try:
            outcome = _decide_one(context, each.id, verdict, True, changes)
        except Refused as refusal:
            reason = str(refusal) if each.id in str(refusal) else f"{each.id}: {refusal}"
            raise Refused(f"{reason} Nothing was changed.") from refusal
        if both := ids.intersection(rival.id for rival in outcome.rivals):
            raise Refused(f"{each.id} contradicts {min(both)}. Choose one of them. Nothing was changed.")


def _decide_one(context: Context, key: str, verdict: Verdict, dry_run: bool, changes: Changes) -> Outcome:
    proposal = queue.get(context.db, key)
    text, trigger, check = changes.get("text"), changes.get("trigger"), changes.get("check")
    title, reason = changes.get("title"), changes.get("reason", "")
    if len(reason) > _REASON_LIMIT:
        raise Refused(f"A reason may have {_REASON_LIMIT:,} characters. Shorten it.")
    if any(moved := changes.get("moved", ("", ""))):
        proposal = granted(offers.moved(proposal, *map(redact, moved)))
    decision = granted(
        proposals.decide(
            proposal,
            verdict,
            context.now,
            caller.via(),
            scope=changes.get("scope"),
            text=text and storable(text),
            guard=changes.get("guard"),
            trial=changes.get("trial"),
            trigger=trigger and storable(trigger),
            check=check and storable(check),
            title=title and storable(title),
        )
    )
    if decision is None:
        return Outcome(proposal, changed=False)
    decision = replace(decision, reason=storable(reason).strip())
    options = Options(
        reworded=decision.after.advice != proposal.advice,
        replace_line=changes.get("replace_line"),
        force=changes.get("force", False),
    )
    outcome = _apply(context, proposal, decision, options, dry_run)
    if verdict == "retire":
        dependents = offers.withdrawn_with(proposal, queue.everything(context.db))
        gone = [_decide_one(context, each.id, how, dry_run, {}) for each, how in dependents]
        preview = "".join(each.preview for each in (outcome, *gone))
        return replace(outcome, preview=preview, withdrawn=tuple(each.proposal for each in gone))
    rivals = queue.rivals(context.db, proposal) if verdict in ("accept", "pin") else []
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
    return undo_all(context, [] if given is None else [given], dry_run=dry_run)[0]


def undo_all(context: Context, given: Sequence[str], *, dry_run: bool = False) -> list[Outcome]:
    """Takes back the latest verdict on each proposal or, if one is refused, on none. No id means the latest."""
    with intents.verdict_transaction(context):
        log = queue.decisions(context.db)
        if not given:
            if not (standing := proposals.standing_verdicts(log)):
                raise Refused("There is no verdict to undo.")
            given = [standing[-1].proposal]
        by_id = {each.id: each for each in queue.everything(context.db)}
        groups = [proposals.undone_together(each.id, log, by_id) for each in find_all(context.db, given)]
        decisions = {
            key: granted(proposals.undo(by_id[key], log, context.now, caller.via()))
            for group in groups
            for key in group
        }
        undone = {
            key: _apply(context, by_id[key], decision, Options(undoing=True), dry_run)
            for key, decision in decisions.items()
        }
        return [
            replace(undone[first], rivals=tuple(undone[key].proposal for key in rest))
            for first, *rest in dict.fromkeys(map(tuple, groups))
        ]


def previewed(context: Context, proposal: Proposal, options: Options | None = None) -> Outcome:
    """The outcome of a dry run that leaves the proposal as given."""
    return Outcome(proposal, preview=effects.preview(context, proposal, options or Options()))


@contextmanager
def _saving_failed_writes(db: Database, now: float) -> Iterator[None]:
    """Saves why an offer could not be written, after the verdict's transaction has been rolled back."""
    try:
        yield
    except Stalled as stall:
        with transaction(db):
            if (proposal := queue.get(db, stall.proposal)).status != "accepted":
                stalled = offers.stalled(proposal, stall.state, str(stall))
                queue.save(db, offers.with_event(stalled, now, stall.state, str(stall)))
        raise


def _set_aside(context: Context, rival: Proposal, dry_run: bool) -> Proposal:
    decision = granted(proposals.decide(rival, "reject", context.now, caller.via()))
    return _apply(context, rival, decision, Options(), dry_run).proposal if decision else rival


def _apply(
    context: Context, proposal: Proposal, decision: Decision, options: Options, dry_run: bool
) -> Outcome:
    decided = proposals.applied(proposal, decision)
    if dry_run:
        shared = effects.shared_files(context, proposal, decided, options, dry_run)
        return replace(
            previewed(context, decided, options), shared_files=tuple(str(each.path) for each in shared)
        )
    intents.begin(decision)
    decided = effects.enact(context, proposal, decided, options)
    shared = effects.shared_files(context, proposal, decided, options, dry_run)
    queue.record(context.db, decision)
    queue.save(context.db, decided)
    return Outcome(decided, shared_files=tuple(str(each.path) for each in shared))
