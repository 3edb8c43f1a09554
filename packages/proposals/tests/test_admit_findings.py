import pytest
from msgspec.structs import replace

from rem_reflect.lessons import Evidence
from rem_reflect.mining._judge_case import Case, Draft, Rule, Vote
from rem_reflect.mining.findings import Finding
from rem_reflect.proposals import (
    FindingDetail,
    RuleDetail,
    admit_findings,
    detail_of,
    judged_rule,
    with_detail,
)

QUOTE = Evidence("codex", "s1", "s1.jsonl", 4, "owner", "Stop adding comments.", 8.0)
FOUND = Finding(
    miner="correction-clusters",
    subject="comments",
    project="shop",
    title="You often ask for fewer comments",
    change="Say so in AGENTS.md.",
    rows=[{"times": 4}],
    weight=0.5,
    holds_since=10,
    occasions=(8.0, 12.0),
    evidence=(QUOTE,),
)
SHORT = Rule("editing", "Add no comments.")
LONG = Rule("editing any file", "Leave out comments that repeat the code.")
KEEP = (Vote(True, "fine"),) * 3


def admitted(found, *known):
    return admit_findings(
        found, {each.id: (each, [QUOTE]) for each in known}, [each.id for each in known], 30
    )


WAITING = admitted([FOUND])[0].proposal


def rule_from(*drafts, known=(), in_a_file=True):
    return judged_rule(WAITING, Case(drafts), known, (), 40, in_a_file=in_a_file)


def test_a_new_finding_waits_with_its_figures_and_quotes():
    [new] = admitted([FOUND])
    assert (new.is_new, new.proposal.status, new.proposal.sessions, new.evidence) == (
        True,
        "pending",
        2,
        (QUOTE,),
    )
    assert detail_of(new.proposal, FindingDetail) == FindingDetail(
        plain=(FOUND.title, FOUND.change), rows=FOUND.rows
    )


@pytest.mark.parametrize("status", ["accepted", "rejected"])
def test_a_decided_finding_returns_only_on_evidence_from_after_the_verdict(status):
    decided = replace(WAITING, status=status, decided_at=20)
    [same] = admitted([replace(FOUND, holds_since=20)], decided)
    assert (same.proposal, same.evidence) == (decided, ())
    [back] = admitted([replace(FOUND, holds_since=21)], decided)
    assert (back.proposal.id, back.proposal.status) == (decided.id, "pending")


def test_a_finding_is_superseded_while_it_is_not_found():
    [gone] = admitted([], WAITING)
    assert gone.proposal.status == "superseded"
    assert admitted([FOUND], gone.proposal)[0].proposal == WAITING


def test_a_cluster_under_new_words_is_recognised_by_its_quotes():
    [again] = admitted([replace(FOUND, subject="remarks")], WAITING)
    assert (again.proposal.id, again.is_new) == (WAITING.id, False)


def test_a_rewording_lasts_until_the_miners_words_change():
    detail = replace(detail_of(WAITING, FindingDetail), language="German")
    reworded = with_detail(replace(WAITING, advice="Schreib es auf."), detail)
    assert admitted([FOUND], reworded)[0].proposal == reworded
    changed = admitted([replace(FOUND, change="Write it down.")], reworded)[0].proposal
    assert (changed.advice, detail_of(changed, FindingDetail).language) == ("Write it down.", None)


@pytest.mark.parametrize(("in_a_file", "kind"), [(True, "rule"), (False, "lesson")])
def test_the_shortest_unrefuted_draft_is_offered(in_a_file, kind):
    rule = rule_from(Draft("a", LONG, KEEP), Draft("b", SHORT, KEEP), in_a_file=in_a_file)
    detail = detail_of(rule, RuleDetail)
    assert (rule.kind, rule.advice) == (kind, SHORT.text)
    assert (detail.finding, detail.rows, len(detail.votes)) == (WAITING.id, FOUND.rows, 2)


def test_a_refuted_draft_is_not_offered():
    assert rule_from(Draft("a", SHORT, (Vote(False, "too broad"),))) is None


def test_the_same_rule_is_not_offered_twice():
    draft = Draft("a", SHORT, KEEP)
    earlier = replace(rule_from(draft), status="rejected", advice=SHORT.text.upper())
    assert rule_from(draft, known=[earlier]) is None
