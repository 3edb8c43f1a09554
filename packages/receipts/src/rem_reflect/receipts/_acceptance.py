"""When a receipt's count starts, and when it starts again."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rem_reflect.proposals import IN_FORCE, Decision, Proposal, SkillDetail, detail_of

from ._model import Acceptance


def edited_skill(proposal: Proposal) -> str:
    """The name of the skill that a skill edit changes, or "" for any other kind of proposal."""
    return detail_of(proposal, SkillDetail).skill if proposal.kind == "skill-edit" else ""


def acceptance_of(proposal: Proposal, verdicts: Sequence[Decision]) -> Acceptance:
    """The times that the proposal's receipt counts from. `verdicts` are those not undone, oldest first.

    The count starts when the proposal comes into force. It starts again when its words, check, guard or trial change.
    """
    latest = proposal.decided_at or proposal.created_at
    newest_first = list(_since_it_came_into_force(verdicts))
    first = newest_first[-1].at if newest_first else latest
    since = next((each.at for each in newest_first if _restarts_count(each)), first)
    # Every session that loads a skill gets its edit, so an edit cannot be withheld for a trial.
    trial = proposal.trial and not edited_skill(proposal)
    return Acceptance(drafted=proposal.created_at, first=first, since=since, latest=latest, trial=trial)


def _since_it_came_into_force(verdicts: Sequence[Decision]) -> Iterator[Decision]:
    """The verdicts from the newest back to the one that brought the proposal into force."""
    for decision in reversed(verdicts):
        yield decision
        if decision.before.status not in IN_FORCE:
            return


def _restarts_count(decision: Decision) -> bool:
    """Whether the verdict changed anything but where and whether the proposal is in force, or its pin."""
    if decision.trigger or decision.check:
        return True
    old, new = decision.before, decision.after
    return replace(old, status=new.status, scope=new.scope, decided_at=new.decided_at) != new
