"""Lessons that contradict each other. Accepting one rejects the others, and one `undo` takes all of that back.

In the log, those rejections directly follow the accept and have its time. So do the verdicts that
withdraw what depended on a retired lesson.
"""

from collections.abc import Iterable, Mapping, Sequence

from ._dependents import depends_on
from ._detail_access import detail_of
from ._details import LessonDetail
from ._model import Decision, Proposal
from ._verdicts import standing_verdicts

_OPEN = ("pending", "tbd", "accepted", "review")


def rivals(proposal: Proposal, others: Iterable[Proposal]) -> list[Proposal]:
    """Those of `others` that contradict the proposal, and are waiting, postponed or in force."""
    return [other for other in others if other.status in _OPEN and _contradict(proposal, other)]


def undone_together(proposal_id: str, log: Sequence[Decision], by_id: Mapping[str, Proposal]) -> list[str]:
    """The ids whose verdicts an `undo` of this proposal takes back, the accepted one first.

    A lesson that has had another verdict since is left as it is.
    """
    standing = standing_verdicts(log)
    latest = {decision.proposal: decision for decision in standing}
    for group in _given_together(standing, by_id):
        ids = [each.proposal for each in group if latest[each.proposal] is each]
        if proposal_id in ids and ids[0] == group[0].proposal:
            return ids
    return [proposal_id]


def _given_together(standing: Sequence[Decision], by_id: Mapping[str, Proposal]) -> list[list[Decision]]:
    groups: list[list[Decision]] = []
    for decision in standing:
        if groups and _sets_aside(groups[-1][0], decision, by_id):
            groups[-1].append(decision)
        else:
            groups.append([decision])
    return groups


def _sets_aside(first: Decision, later: Decision, by_id: Mapping[str, Proposal]) -> bool:
    picked, other = by_id.get(first.proposal), by_id.get(later.proposal)
    if picked is None or other is None or first.at != later.at:
        return False
    if first.verdict == "retire":
        return later.verdict in ("reject", "retire") and depends_on(other, picked)
    return first.verdict in ("accept", "pin") and later.verdict == "reject" and _contradict(picked, other)


def _contradict(one: Proposal, other: Proposal) -> bool:
    named = (detail_of(one, LessonDetail).conflicts_with, detail_of(other, LessonDetail).conflicts_with)
    are_two_lessons = one.kind == other.kind == "lesson" and one.id != other.id
    return are_two_lessons and (named[0] == other.id or named[1] == one.id)
