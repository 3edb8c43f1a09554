"""The owner's verdicts.

Any verdict may follow any other. One that changes nothing is no decision and is not logged.
`undo` takes back the newest verdict that still stands, so repeating it walks back through them all.
"""

from collections.abc import Sequence

from msgspec.structs import asdict, replace
from returns.result import Failure, Result, Success

from rem_reflect.quotes import one_line

from ._detail_access import detail_of
from ._details import LessonDetail
from ._kinds import KINDS
from ._model import Decision, Proposal, Refusal, Scope, Standing, Status, Verdict, Via

_LEADS_TO: dict[Verdict, Status] = {"accept": "accepted", "reject": "rejected", "tbd": "tbd"}


def decide(
    proposal: Proposal,
    verdict: Verdict,
    at: float,
    via: Via,
    *,
    scope: Scope | None = None,
    text: str | None = None,
    guard: bool | None = None,
    trial: bool | None = None,
) -> Result[Decision | None, Refusal]:
    """The decision that `verdict` makes, or None where the proposal already stands that way."""
    traits, lesson = KINDS[proposal.kind], detail_of(proposal, LessonDetail)
    tidy = str.strip if traits.is_multiline else one_line
    advice = proposal.advice if text is None else tidy(text)
    if not advice:
        return Failure(Refusal("The new text is empty. Give the advice in a sentence or two."))
    if text is not None and len(advice) > traits.text_limit:
        return Failure(
            Refusal(f"The new text has {len(advice)} characters; the limit is {traits.text_limit}.")
        )
    if guard and not proposal.signature.can_guard:
        return Failure(
            Refusal(f"{proposal.id} names no command that is always wrong, so it cannot be a guard.")
        )
    if verdict == "accept" and lesson.listed is False:
        return Failure(Refusal(f"Sno did not list {proposal.id}, so it cannot be accepted."))
    before = standing(proposal)
    # Any other verdict clears `guard` and `trial`, so a later accept has to ask for them again.
    in_force = verdict == "accept"
    guard = in_force and (proposal.guard if guard is None else guard)
    trial = in_force and (proposal.trial if trial is None else trial)
    after = Standing(_LEADS_TO[verdict], scope or proposal.scope, advice, before.decided_at, guard, trial)
    # Accepting a lesson that took effect without a verdict changes no field, but is still logged.
    confirms = lesson.at_once is not None and proposal.decided_at is None
    if after == before and not confirms:
        return Success(None)
    return Success(Decision(proposal.id, verdict, at, via, before, replace(after, decided_at=at)))


def undo(proposal: Proposal, log: Sequence[Decision], at: float, via: Via) -> Result[Decision, Refusal]:
    """The decision that takes back the proposal's newest standing verdict in `log`."""
    own = [decision for decision in standing_verdicts(log) if decision.proposal == proposal.id]
    if not own:
        return Failure(Refusal(f"{proposal.id} has no verdict to undo."))
    return Success(Decision(proposal.id, "undo", at, via, standing(proposal), own[-1].before))


def standing_verdicts(log: Sequence[Decision]) -> list[Decision]:
    """The verdicts of `log` that were not undone, oldest first."""
    stacks: dict[str, list[int]] = {}
    for index, decision in enumerate(log):
        stack = stacks.setdefault(decision.proposal, [])
        if decision.verdict != "undo":
            stack.append(index)
        elif stack:
            stack.pop()
    return [log[index] for index in sorted(index for stack in stacks.values() for index in stack)]


def applied(proposal: Proposal, decision: Decision) -> Proposal:
    """The proposal after the decision. Accepting one under review clears the note that asked for the review."""
    ends_review = decision.before.status == "review" and decision.after.status == "accepted"
    return replace(proposal, **asdict(decision.after), note="" if ends_review else proposal.note)


def standing(proposal: Proposal) -> Standing:
    return Standing(
        proposal.status, proposal.scope, proposal.advice, proposal.decided_at, proposal.guard, proposal.trial
    )
