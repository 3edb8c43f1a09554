import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from rem_reflect.lessons import Signature
from rem_reflect.proposals import (
    LessonDetail,
    Proposal,
    applied,
    decide,
    find_id,
    new_id,
    standing,
    standing_verdicts,
    undo,
    with_detail,
)

PENDING = Proposal(
    id="L-3f9a1c",
    source="owner-rule",
    project="p",
    trigger="testing",
    advice="Use pnpm.",
    signature=Signature("k"),
    created_at=0,
)
VERDICTS = st.tuples(
    st.sampled_from(["accept", "reject", "tbd"]),
    st.sampled_from([None, "all", "project"]),
    st.sampled_from([None, "Use yarn."]),
)


def test_a_second_accept_is_no_decision():
    accepted = applied(PENDING, decide(PENDING, "accept", 1, "terminal").unwrap())
    assert decide(accepted, "accept", 2, "terminal").unwrap() is None


def test_accept_may_reword_and_widen():
    decision = decide(PENDING, "accept", 1, "agent", scope="all", text=" Use\nyarn. ").unwrap()
    accepted = applied(PENDING, decision)
    assert (accepted.status, accepted.scope, accepted.advice) == ("accepted", "all", "Use yarn.")


@pytest.mark.parametrize(("text", "reason"), [(" ", "empty"), ("x" * 1001, "1001 characters")])
def test_unusable_text_is_refused(text, reason):
    assert reason in decide(PENDING, "accept", 1, "terminal", text=text).failure().reason


@given(st.lists(VERDICTS, max_size=8))
def test_undo_walks_back_through_every_verdict(verdicts):
    states, log = [PENDING], []
    for at, (verdict, scope, text) in enumerate(verdicts):
        if decision := decide(states[-1], verdict, at, "terminal", scope=scope, text=text).unwrap():
            log.append(decision)
            states.append(applied(states[-1], decision))
    while len(states) > 1:
        current = states.pop()
        log.append(undo(current, log, 99, "terminal").unwrap())
        assert applied(current, log[-1]) == states[-1]
    assert standing_verdicts(log) == []
    assert "no verdict" in undo(PENDING, log, 100, "terminal").failure().reason


@pytest.mark.parametrize("given_id", ["L-3f9a1c", "l-3F9", "3f9", "a1c"])
def test_a_unique_prefix_or_suffix_names_an_id(given_id):
    assert find_id(given_id, ["L-3f9a1c", "L-3f0000"]).unwrap() == "L-3f9a1c"


@pytest.mark.parametrize(
    ("given_id", "reason"), [("3f", "fits 2 ids"), ("zz", "Nothing has"), ("", "Nothing")]
)
def test_an_unclear_id_is_refused(given_id, reason):
    assert reason in find_id(given_id, ["L-3f9a1c", "L-3f0000"]).failure().reason


def test_a_lesson_that_sno_did_not_list_can_be_rejected_but_not_accepted():
    unlisted = with_detail(PENDING, LessonDetail(listed=False))
    assert "did not list" in decide(unlisted, "accept", 1, "terminal").failure().reason
    assert decide(unlisted, "reject", 1, "terminal").unwrap().after.status == "rejected"


def test_a_lesson_that_names_no_wrong_command_cannot_be_a_guard():
    any_use = replace(PENDING, signature=Signature("k", program=("git", "push")))
    assert "cannot be a guard" in decide(any_use, "accept", 1, "terminal", guard=True).failure().reason


def test_a_guard_does_not_return_after_a_rejection():
    lesson = replace(PENDING, signature=Signature("k", program=("git", "push"), wrong=("--force",)))
    guards = []
    for verdict, guard in [("accept", True), ("reject", None), ("accept", None)]:
        lesson = applied(lesson, decide(lesson, verdict, 1, "terminal", guard=guard).unwrap())
        guards.append(standing(lesson).guard)
    assert guards == [True, False, False]


def test_an_id_grows_longer_when_it_is_taken():
    first = new_id("L", "same", ())
    second = new_id("L", "same", {first})
    assert second[:-1] == first
