"""What becomes of a decided case: a rule in the queue, applied at once only with `auto_apply`."""

from collections.abc import Sequence
from hashlib import sha256

import msgspec

from rem_reflect.lessons import Evidence, Signature
from rem_reflect.mining import judge
from rem_reflect.proposals import Proposal
from rem_reflect.store import queue

from .. import rule_places
from ..context import Context
from ..refusal import Refused
from . import deciding
from .judging_question import agents_of, is_user_wide, rows_of


def rules_from(context: Context, finding: Proposal) -> list[Proposal]:
    judged = (each for each in queue.everything(context.db) if each.source == "judge")
    return [each for each in judged if each.detail.get("finding") == finding.id]


def propose(
    context: Context, finding: Proposal, evidence: Sequence[Evidence], case: judge.Case
) -> Proposal | None:
    """None where no draft survived, or the owner has been offered its words before."""
    db, survivors = context.db, judge.survivors(case)
    known = {each.advice.casefold() for each in queue.reaching(db, finding.project) if each.source == "judge"}
    if not survivors or any(rule.text.casefold() in known for rule in survivors):
        return None
    rule, *others = survivors
    in_a_file = _a_file_reaches_its_agents(context, finding, evidence)
    digest = sha256(f"{finding.id}\n{rule.text}".encode()).hexdigest()
    taken = set(queue.ids(db))
    names = (f"{'R' if in_a_file else 'L'}-{digest[:length]}" for length in range(6, len(digest)))
    proposal = Proposal(
        id=next(name for name in names if name not in taken),
        kind="rule" if in_a_file else "lesson",
        source="judge",
        project=finding.project,
        scope="all" if is_user_wide(finding) else "project",
        trigger=f"When {rule.when}" if in_a_file else rule.when,
        advice=rule.text,
        signature=Signature(f"judge {digest[:16]}", terms=finding.signature.terms),
        confidence=finding.confidence,
        score=finding.score,
        sessions=finding.sessions,
        note=f"Drafted by a model from {finding.id}; none of three votes refuted it."
        + "".join(f" Also unrefuted: “{other.text}”" for other in others),
        created_at=context.now,
        detail={"finding": finding.id, "rows": rows_of(finding), "votes": msgspec.to_builtins(case.drafts)},
    )
    queue.save(db, proposal, evidence)
    return proposal


def announce(context: Context, finding: Proposal, case: judge.Case, rule: Proposal | None) -> list[str]:
    if rule is None:
        return [f"The judge made no rule of {finding.id}: {_why_none(case)}"]
    offered = f"The judge made {rule.id} of {finding.id}: {rule.advice}"
    # Once the owner has taken back a rule on this subject, the next is theirs to decide.
    overruled = any(each.status == "rejected" for each in rules_from(context, finding))
    if not context.settings.auto_apply or overruled:
        return [offered, f"To see it: rem-reflect show {rule.id}"]
    try:
        applied, _ = deciding.decide(context, rule.id, "accept")
    except Refused as refusal:
        return [offered, f"`auto_apply` could not apply it, so it waits in the queue. {refusal}"]
    done = msgspec.convert(applied.detail.get("notes", []), list[str])
    return [offered, *done, f"`auto_apply` accepted it. To take it back: rem-reflect undo {rule.id}"]


def _a_file_reaches_its_agents(context: Context, finding: Proposal, evidence: Sequence[Evidence]) -> bool:
    """Only Claude Code reads the rule files. A lesson reaches every agent, by the hooks."""
    if agents_of(finding, evidence) != {rule_places.READER}:
        return False
    return is_user_wide(finding) or rule_places.memory_folder(context, finding) is not None


def _why_none(case: judge.Case) -> str:
    if judge.survivors(case):
        return "you have been offered the same words before."
    objections = [vote.reason for draft in case.drafts for vote in draft.votes if not vote.keep]
    return f"every draft was refuted. {objections[0]}".strip() if objections else "no drafter saw one in it."
