"""Bringing the miners' findings into the queue.

An accepted or rejected finding returns only when the events since the verdict are enough to find it again.
"""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from rem_reflect import lessons
from rem_reflect.lessons import Evidence, Signature
from rem_reflect.mining.findings import Finding
from rem_reflect.projects import NO_PROJECT

from ._admitting import Admission
from ._detail_access import detail_of, with_detail, without_detail
from ._details import FindingDetail
from ._ids import new_id
from ._model import Proposal, Status

_STANDING = ("pending", "unlisted")
_WithEvidence = Mapping[str, tuple[Proposal, Sequence[Evidence]]]


def admit_findings(
    found: Sequence[Finding], known: _WithEvidence, taken: Iterable[str], now: float
) -> list[Admission]:
    """The proposals to save for `found`, given every earlier finding by id in `known`.

    One that suits any project is unlisted. An undecided one that is missing from `found` is superseded.
    """
    ids, admitted = set(taken), dict[str, Admission]()
    for finding in found:
        key = f"{finding.miner} {finding.subject}".strip()
        earlier = _earlier(finding, key, [each for each in known.values() if each[0].id not in admitted])
        proposal = earlier or Proposal(
            id=new_id("F", key, ids),
            kind="finding",
            source=finding.miner,
            project=finding.project,
            trigger="",
            advice="",
            signature=Signature(key),
            created_at=now,
        )
        ids.add(proposal.id)
        proposal = _updated_from(proposal, finding, now)
        evidence = finding.evidence if proposal.status in (*_STANDING, "tbd") else ()
        admitted[proposal.id] = Admission(proposal, evidence, earlier is None)
    gone = [each for each, _ in known.values() if each.status in _STANDING and each.id not in admitted]
    superseded = [
        Admission(replace(each, status="superseded", note="It is no longer found.")) for each in gone
    ]
    return [*admitted.values(), *superseded]


def _earlier(
    finding: Finding, key: str, known: Sequence[tuple[Proposal, Sequence[Evidence]]]
) -> Proposal | None:
    """The stored proposal for the same finding, if any.

    A cluster's key changes as old sessions drop out, so a cluster is also recognised by a shared quote.
    """
    cited = {(each.agent, each.session, each.line) for each in finding.evidence}
    same_quotes = (
        proposal
        for proposal, evidence in known
        if proposal.source == finding.miner == "correction-clusters"
        and any((each.agent, each.session, each.line) in cited for each in evidence)
    )
    return next((each for each, _ in known if each.signature.key == key), None) or next(same_quotes, None)


def _updated_from(proposal: Proposal, finding: Finding, now: float) -> Proposal:
    status: Status = "unlisted" if finding.general else "pending"
    if proposal.status in ("accepted", "rejected"):
        if finding.holds_since <= (proposal.decided_at or 0):
            return proposal
        proposal = replace(
            proposal, status=status, note=f"It has come up again since you {proposal.status} it."
        )
    elif proposal.status == "superseded":
        proposal = replace(proposal, status=status, note="")
    elif proposal.status in _STANDING:
        proposal = replace(proposal, status=status)
    detail = detail_of(proposal, FindingDetail)
    if detail.plain != (finding.title, finding.change):
        # The miner's words have changed, so a model's rewording of the old ones is dropped.
        proposal = without_detail(replace(proposal, trigger=finding.title, advice=finding.change))
        detail = FindingDetail(plain=(finding.title, finding.change))
    proposal = with_detail(proposal, replace(detail, rows=list(finding.rows)))
    newest = max(finding.occasions, default=now)
    return replace(
        proposal,
        project=finding.project,
        scope="all" if finding.project == NO_PROJECT else "project",
        confidence=finding.weight,
        score=lessons.score(finding.weight, finding.occasions or [now], newest),
        sessions=len(finding.occasions),
    )
