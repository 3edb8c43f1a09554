"""What becomes of a decided case: a rule in the queue, applied at once only with `auto_apply`."""

from collections.abc import Sequence

from rem_reflect.lessons import Evidence
from rem_reflect.mining import judge
from rem_reflect.proposals import Proposal, RuleDetail, detail_of, judged_rule, takes_effect_at_once
from rem_reflect.store import queue

from .. import rule_places
from ..context import Context
from ..refusal import Refused
from ..verdicts import verdict_log
from .judge_question import agents_of


def rules_from(context: Context, finding: Proposal) -> list[Proposal]:
    judged = (each for each in queue.everything(context.db) if each.source == "judge")
    return [each for each in judged if detail_of(each, RuleDetail).finding == finding.id]


def propose(
    context: Context, finding: Proposal, evidence: Sequence[Evidence], case: judge.Case
) -> Proposal | None:
    db, in_a_file = context.db, _can_go_in_a_rule_file(context, finding, evidence)
    known = queue.reaching(db, finding.project)
    if rule := judged_rule(finding, case, known, queue.ids(db), context.now, in_a_file=in_a_file):
        queue.save(db, rule, evidence)
    return rule


def apply_and_describe(
    context: Context, finding: Proposal, case: judge.Case, rule: Proposal | None
) -> list[str]:
    """The lines that tell the owner the outcome. With `auto_apply`, it accepts the rule first."""
    if rule is None:
        return [f"The judge made no rule of {finding.id}: {_why_no_rule(case)}"]
    offered = f"The judge made {rule.id} of {finding.id}: {rule.advice}"
    overruled = any(each.status == "rejected" for each in rules_from(context, finding))
    if not takes_effect_at_once("judged rule", opted_in=context.settings.auto_apply, overruled=overruled):
        return [offered, f"To see it: rem-reflect show {rule.id}"]
    try:
        applied = verdict_log.decide(context, rule.id, "accept").proposal
    except Refused as refusal:
        return [offered, f"`auto_apply` could not apply it, so it waits in the queue. {refusal}"]
    done = detail_of(applied, RuleDetail).notes
    return [offered, *done, f"`auto_apply` accepted it. To take it back: rem-reflect undo {rule.id}"]


def _can_go_in_a_rule_file(context: Context, finding: Proposal, evidence: Sequence[Evidence]) -> bool:
    """Whether only Claude Code needs the rule. Other agents read no rule files, so they need a lesson."""
    if agents_of(finding, evidence) != {rule_places.READER}:
        return False
    return finding.scope == "all" or rule_places.memory_folder(context, finding) is not None


def _why_no_rule(case: judge.Case) -> str:
    if judge.survivors(case):
        return "you have been offered the same words before."
    objections = [vote.reason for draft in case.drafts for vote in draft.votes if not vote.keep]
    return f"every draft was refuted. {objections[0]}".strip() if objections else "no drafter saw one in it."
