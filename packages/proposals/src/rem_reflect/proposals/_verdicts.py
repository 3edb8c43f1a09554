"""The owner's verdicts.

Any verdict may follow any other, except that only a lesson in force can be retired. `pin` also accepts.
A verdict that changes nothing is no decision and is not logged.
`undo` takes back the newest verdict that still stands, so repeating it walks back through them all.
"""

import re
from collections.abc import Sequence

from msgspec.structs import asdict, replace
from returns.result import Failure, Result, Success

from rem_reflect.quotes import one_line

from ._checks import check_of, read_check, with_check
from ._detail_access import detail_of, with_detail
from ._details import LessonDetail
from ._kinds import KINDS
from ._model import IN_FORCE, Decision, Proposal, Refusal, Reworded, Scope, Standing, Status, Verdict, Via
from ._offers.model import retitled

_LEADS_TO: dict[Verdict, Status] = {
    "accept": "accepted",
    "reject": "rejected",
    "tbd": "tbd",
    "retire": "retired",
    "pin": "accepted",
}
"""`unpin` leaves the status as it is."""
_FOR_LESSONS: dict[Verdict, str] = {"retire": "retired", "pin": "pinned", "unpin": "unpinned"}
_TRIGGER_LIMIT = 300
_LEADING_WHEN = re.compile(r"(?i)^when(?:ever)?(?: |$)")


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
    trigger: str | None = None,
    check: str | None = None,
    title: str | None = None,
) -> Result[Decision | None, Refusal]:
    """The decision that `verdict` makes, or None where the proposal already stands that way.

    `check` is a sentence, or the word `none`. `title` is for what an agent offered.
    """
    traits, lesson = KINDS[proposal.kind], detail_of(proposal, LessonDetail)
    tidy = str.strip if traits.is_multiline else one_line
    advice = proposal.advice if text is None else tidy(text)
    if not advice:
        return Failure(Refusal("The new text is empty. Give the advice in a sentence or two."))
    if text is not None and len(advice) > traits.text_limit:
        return Failure(
            Refusal(f"The new text has {len(advice)} characters; the limit is {traits.text_limit}.")
        )
    changed = _with_trigger_and_check(proposal, trigger, check).bind(lambda each: _with_title(each, title))
    if isinstance(changed, Failure):
        return Failure(changed.failure())
    edited = changed.unwrap()
    can_guard = proposal.signature.can_guard or check_of(edited) is not None
    if guard and not can_guard:
        return Failure(
            Refusal(
                f"{proposal.id} names no command that is always wrong, so it cannot be a guard."
                " A lesson with a check can be one."
            )
        )
    if reason := _why_not(proposal, verdict, trial):
        return Failure(Refusal(reason))
    before = standing(proposal)
    status = _LEADS_TO.get(verdict, proposal.status)
    # A lesson that is not in force loses its guard, trial and pin, so a later accept has to ask for them again.
    in_force = status in IN_FORCE
    pinned = in_force and {"pin": True, "unpin": False}.get(verdict, lesson.pinned)
    guard = in_force and can_guard and (proposal.guard if guard is None else guard)
    trial = in_force and not pinned and (proposal.trial if trial is None else trial)
    after = Standing(status, scope or proposal.scope, advice, before.decided_at, guard, trial)
    # Accepting a lesson that took effect without a verdict changes no field, but is still logged.
    confirms = verdict != "unpin" and lesson.at_once is not None and proposal.decided_at is None
    decision = Decision(proposal.id, verdict, at, via, before, replace(after, decided_at=at))
    decision = with_rewording(decision, proposal, edited)
    if pinned != lesson.pinned:
        decision = replace(decision, pinned=pinned)
    changes = after != before or decision.trigger or decision.check or pinned != lesson.pinned
    return Success(decision if changes or confirms else None)


def with_rewording(decision: Decision, old: Proposal, new: Proposal) -> Decision:
    """The decision, with any change of trigger or check from `old` to `new` added to it."""
    if old.trigger != new.trigger:
        decision = replace(decision, trigger=Reworded(old.trigger, new.trigger))
    if check_of(old) != check_of(new):
        decision = replace(decision, check=Reworded(check_of(old) or "", check_of(new) or ""))
    return decision


def undo(proposal: Proposal, log: Sequence[Decision], at: float, via: Via) -> Result[Decision, Refusal]:
    """The decision that takes back the proposal's newest standing verdict in `log`."""
    own = [decision for decision in standing_verdicts(log) if decision.proposal == proposal.id]
    if not own:
        return Failure(Refusal(f"{proposal.id} has no verdict to undo."))
    last = own[-1]
    trigger, check = (text and Reworded(text.after, text.before) for text in (last.trigger, last.check))
    pinned = None if last.pinned is None else not last.pinned
    before = standing(proposal)
    return Success(Decision(proposal.id, "undo", at, via, before, last.before, trigger, check, pinned))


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
    if decision.pinned is not None:
        proposal = with_detail(proposal, replace(detail_of(proposal, LessonDetail), pinned=decision.pinned))
    if decision.trigger:
        proposal = replace(proposal, trigger=decision.trigger.after or proposal.trigger)
    if decision.check:
        proposal = with_check(proposal, decision.check.after)
    if decision.check and decision.check.before:
        detail = detail_of(proposal, LessonDetail)
        former = tuple(dict.fromkeys((*detail.former_checks, decision.check.before)))
        proposal = with_detail(proposal, replace(detail, former_checks=former))
    return replace(with_standing(proposal, decision.after), note="" if ends_review else proposal.note)


def with_standing(proposal: Proposal, new: Standing) -> Proposal:
    return replace(proposal, **asdict(new))


def standing(proposal: Proposal) -> Standing:
    return Standing(
        proposal.status, proposal.scope, proposal.advice, proposal.decided_at, proposal.guard, proposal.trial
    )


def _why_not(proposal: Proposal, verdict: Verdict, trial: bool | None) -> str | None:
    """The reason why the proposal cannot have this verdict, or None if it can."""
    lesson = detail_of(proposal, LessonDetail)
    if verdict in _FOR_LESSONS and proposal.kind != "lesson":
        return f"Only a lesson can be {_FOR_LESSONS[verdict]}, and {proposal.id} is not one."
    if verdict == "retire" and proposal.status not in (*IN_FORCE, "retired"):
        return f"{proposal.id} is {proposal.status}, and only an accepted lesson can be retired."
    if verdict in ("accept", "pin") and lesson.listed is False:
        return f"Sno did not list {proposal.id}, so it cannot be accepted."
    if trial and lesson.pinned:
        return f"{proposal.id} is pinned, so it cannot be withheld. First: rem-reflect unpin {proposal.id}"
    return None


def _with_title(proposal: Proposal, title: str | None) -> Result[Proposal, Refusal]:
    if title is None:
        return Success(proposal)
    if proposal.source != "offer":
        return Failure(Refusal(f"Only an offer has a title to change, and {proposal.id} is not one."))
    return retitled(proposal, title)


def _with_trigger_and_check(
    proposal: Proposal, trigger: str | None, check: str | None
) -> Result[Proposal, Refusal]:
    """The proposal with whichever of the two is given."""
    if proposal.kind != "lesson" and (trigger is not None or check is not None):
        return Failure(Refusal(f"Only a lesson has a trigger and a check, and {proposal.id} is not one."))
    if trigger is not None and trigger != proposal.trigger:
        trigger = _LEADING_WHEN.sub("", one_line(trigger)).rstrip(".,:")
        if not 0 < len(trigger) <= _TRIGGER_LIMIT:
            return Failure(
                Refusal(
                    f'Say when it applies in 1 to {_TRIGGER_LIMIT} characters, as in "opening a pull request".'
                )
            )
        proposal = replace(proposal, trigger=trigger)
    if check is None:
        return Success(proposal)
    return read_check(check).map(lambda sentence: with_check(proposal, sentence))
