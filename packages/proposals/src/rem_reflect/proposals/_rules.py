"""A rule that survived the judge, as a proposal."""

from collections.abc import Collection, Iterable

import msgspec

from rem_reflect.lessons import Signature
from rem_reflect.mining import judge

from ._detail_access import detail_of, with_detail
from ._details import FindingDetail, RuleDetail
from ._ids import new_id
from ._model import Proposal


def judged_rule(
    finding: Proposal,
    case: judge.Case,
    known: Iterable[Proposal],
    taken: Collection[str],
    now: float,
    *,
    in_a_file: bool,
) -> Proposal | None:
    """A proposal for the shortest draft that passed every vote: a rule if `in_a_file`, else a lesson.

    None if no draft passed, or if the owner has been offered the words of one before.
    """
    survivors = judge.survivors(case)
    offered = {each.advice.casefold() for each in known if each.source == "judge"}
    if not survivors or any(rule.text.casefold() in offered for rule in survivors):
        return None
    rule, *others = survivors
    rule_id = new_id("R" if in_a_file else "L", f"{finding.id}\n{rule.text}", taken)
    proposal = Proposal(
        id=rule_id,
        kind="rule" if in_a_file else "lesson",
        source="judge",
        project=finding.project,
        scope=finding.scope,
        trigger=f"When {rule.when}" if in_a_file else rule.when,
        advice=rule.text,
        signature=Signature(f"judge {rule_id}"),
        confidence=finding.confidence,
        score=finding.score,
        sessions=finding.sessions,
        note=f"Drafted by a model from {finding.id}; none of three votes refuted it."
        + "".join(f" Also unrefuted: “{other.text}”" for other in others),
        created_at=now,
    )
    rows = detail_of(finding, FindingDetail).rows
    votes = msgspec.to_builtins(list(case.drafts))
    return with_detail(proposal, RuleDetail(finding=finding.id, rows=rows, votes=votes))
