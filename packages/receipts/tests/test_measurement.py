from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from rem_reflect import receipts
from rem_reflect.lessons import Call, Session, Signature
from rem_reflect.proposals import Decision, Proposal, Standing
from rem_reflect.receipts import BASELINE, Acceptance, Exposure

NPM = Signature("command:npm test", program=("npm", "test"), wrong=("test",), error="Missing script")
LESSON = Proposal(
    id="L",
    status="accepted",
    source="x",
    project="shop",
    trigger="t",
    advice="a",
    signature=NPM,
    created_at=1,
)
EDIT = replace(LESSON, id="E", kind="skill-edit", signature=Signature(""), detail={"skill": "deploy"})
ACCEPTED = Acceptance(drafted=1, first=1000, since=1000, latest=1000)
FAILED = Call(1, 5, "Bash", "shell", "npm test", "failed", 2, "Missing script")


def acceptance_after(*changes):
    """Gives a verdict at 10, 20, ... that makes each change."""
    before, verdicts = Standing("pending", "project", "a", None), []
    for number, change in enumerate(changes, 1):
        after = replace(before, **change)
        verdicts.append(Decision("L", "accept", 10 * number, "terminal", before, after))
        before = after
    found = receipts.acceptance_of(replace(LESSON, decided_at=10 * len(changes)), verdicts)
    return found.first, found.since, found.latest


@pytest.mark.parametrize("change", [{"advice": "b"}, {"guard": True}, {"trial": True}])
def test_a_change_restarts_the_count_but_keeps_the_baseline(change):
    assert acceptance_after({"status": "accepted"}, change, {}) == (10, 20, 30)


def test_a_wider_scope_does_not_restart_the_count():
    assert acceptance_after({"status": "accepted"}, {"scope": "all"}) == (10, 10, 20)


def test_a_lesson_that_was_rejected_in_between_starts_afresh():
    assert acceptance_after(*({"status": s} for s in ("accepted", "rejected", "accepted"))) == (30, 30, 30)


def test_without_a_verdict_the_count_starts_at_creation():
    assert receipts.acceptance_of(LESSON, []).first == LESSON.created_at


def test_only_a_lesson_can_be_on_trial():
    trials = [receipts.acceptance_of(replace(each, trial=True), []).trial for each in (LESSON, EDIT)]
    assert trials == [True, False]


def session(name, last_at=5, parent=None, project="shop", changed=False, skills=None):
    return SimpleNamespace(
        agent="codex",
        name=name,
        parent=parent,
        project=project,
        last_at=last_at,
        stamp="new" if changed else "old",
        observed_stamp="old",
        skills=skills or {},
    )


def observed(sessions, proposal=LESSON, is_new=True):
    found = receipts.observe_sessions(
        sessions,
        [proposal],
        {proposal.id: ACCEPTED},
        {proposal.id} if is_new else set(),
        load=lambda each: Session("codex", each.name, "", "/", calls=(FAILED,)),
        skill_loads=lambda each: each.skills,
    )
    return {each.name: root for _, each, root, _ in found}


def test_a_baseline_is_the_newest_sessions_before_acceptance_with_their_subagents():
    later = [session(f"later{n}", last_at=2000) for n in range(5)]
    earlier = [session(f"earlier{n}") for n in range(BASELINE + 10)]
    subagents = [session("inside", parent="earlier0"), session("outside", parent=earlier[-1].name)]
    expected = [each.name for each in later + earlier[: BASELINE + 1]]
    assert list(observed(later + earlier + subagents)) == [*expected, "inside"]


def test_a_subagent_counts_towards_its_top_level_session():
    sessions = [session("c", parent="b"), session("b", parent="a"), session("loop", parent="loop")]
    assert observed(sessions) == {"c": "a", "b": "a", "loop": "loop"}


def test_once_there_is_a_baseline_only_changed_sessions_are_checked():
    assert list(observed([session("a"), session("b", changed=True)], is_new=False)) == ["b"]


def test_which_projects_count():
    sessions = [session("here"), session("there", project="blog", skills={"deploy": 1})]
    assert list(observed(sessions)) == ["here"]
    assert list(observed(sessions, replace(LESSON, scope="all"))) == ["here", "there"]
    assert list(observed(sessions, EDIT)) == ["there"]


def test_a_baseline_is_collected_again_for_a_new_scope_but_not_for_new_words():
    stamp = receipts.baseline_stamp(LESSON, ACCEPTED)
    assert receipts.baseline_stamp(replace(LESSON, advice="b"), replace(ACCEPTED, since=2000)) == stamp
    assert receipts.baseline_stamp(replace(LESSON, scope="all"), ACCEPTED) != stamp


def test_a_skill_edit_is_delivered_by_loading_the_skill_after_it():
    before, after = Exposure(5, 5), Exposure(1001, 1001)
    assert receipts.measure(EDIT, ACCEPTED, [before, after], delivered=9).receipt.delivered == 1
    assert "loaded the skill" in receipts.measure(EDIT, ACCEPTED, [before], delivered=9).receipt.reason


def test_a_broken_lesson_needs_review_unless_the_owner_was_already_asked():
    broken = [Exposure(at, at, repeated_at=at, told_at=at) for at in (1001, 1002, 1003)]
    measured = receipts.measure(LESSON, ACCEPTED, broken, delivered=3)
    assert "--guard" in measured.next_step
    assert measured.needs_review
    assert not receipts.measure(replace(LESSON, status="review", note="?"), ACCEPTED, broken, 3).needs_review
    assert not receipts.measure(EDIT, ACCEPTED, broken, 3).needs_review


def test_a_vague_signature_is_measurable_only_for_a_skill_edit():
    assert receipts.is_measurable(NPM)
    assert not receipts.is_measurable(EDIT.signature)
    assert receipts.can_measure(EDIT)
    assert not receipts.can_measure(replace(EDIT, kind="lesson"))


def test_a_replay_sorts_the_matching_commands_by_result():
    good, unknown = replace(FAILED, outcome="ok", output=""), replace(FAILED, outcome=None, output="")
    found = receipts.replay(NPM, [FAILED, FAILED, good, unknown, replace(good, target="ls")])
    assert (found.failures.count, found.good.count, found.unclear.count) == (2, 1, 1)
    assert found.failures.examples == ["npm test"]
