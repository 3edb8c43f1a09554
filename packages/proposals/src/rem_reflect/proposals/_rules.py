"""A rule that survived the judge, as a proposal."""

from collections.abc import Collection, Iterable

import msgspec

from rem_reflect.lessons import Signature
from rem_reflect.mining import judge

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
    """None where no draft survived, or the owner has been offered its words before."""
    survivors, offered = (
        judge.survivors(case),
        {each.advice.casefold() for each in known if each.source == "judge"},
    )
    if not survivors or any(rule.text.casefold() in offered for rule in survivors):
        return None
    rule, *others = survivors
    rule_id = new_id("R" if in_a_file else "L", f"{finding.id}\n{rule.text}", taken)
    return Proposal(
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
        detail={
            "finding": finding.id,
            "rows": finding.detail.get("rows"),
            "votes": msgspec.to_builtins(case.drafts),
        },
    )
