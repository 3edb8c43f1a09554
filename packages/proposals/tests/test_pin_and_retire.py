import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from returns.pipeline import is_successful

from rem_reflect.lessons import Signature
from rem_reflect.proposals import Proposal, applied, decide, undo

WAITS = Proposal(
    id="L-1",
    source="owner",
    project="shop",
    trigger="testing",
    advice="Use pnpm.",
    signature=Signature("k"),
    created_at=0,
)


def after(*verdicts, lesson=WAITS):
    for verdict in verdicts:
        lesson = applied(lesson, decide(lesson, verdict, 1, "terminal").unwrap())
    return lesson


def test_a_pin_accepts_and_lasts_while_the_lesson_is_in_force():
    assert (after("pin").status, after("pin").detail) == ("accepted", {"pinned": True})
    assert decide(after("pin"), "accept", 2, "terminal").unwrap() is None
    assert (after("pin", "unpin").status, after("pin", "unpin").detail) == ("accepted", {})
    assert after("pin", "retire", "accept").detail == {}


def test_unpinning_accepts_nothing():
    assert decide(WAITS, "unpin", 1, "terminal").unwrap() is None


def test_a_pinned_lesson_is_never_on_trial():
    assert not after("pin", lesson=replace(after("accept"), trial=True)).trial
    assert "unpin L-1" in decide(after("pin"), "accept", 2, "terminal", trial=True).failure().reason


def test_only_a_lesson_in_force_is_retired():
    assert after("accept", "retire").status == "retired"
    assert decide(after("accept", "retire"), "retire", 2, "terminal").unwrap() is None
    assert "is pending" in decide(WAITS, "retire", 1, "terminal").failure().reason


@pytest.mark.parametrize("verdict", ["retire", "pin", "unpin"])
def test_other_kinds_are_refused(verdict):
    finding = replace(WAITS, kind="finding", status="accepted")
    assert "Only a lesson" in decide(finding, verdict, 1, "terminal").failure().reason


@given(st.lists(st.sampled_from(["accept", "reject", "tbd", "retire", "pin", "unpin"])))
def test_undo_walks_back_through_every_state(verdicts):
    states, log = [WAITS], []
    for at, verdict in enumerate(verdicts):
        decided = decide(states[-1], verdict, at, "terminal")
        if is_successful(decided) and (decision := decided.unwrap()):
            log.append(decision)
            states.append(applied(states[-1], decision))
    lesson = states.pop()
    while states:
        log.append(undo(lesson, log, 99, "terminal").unwrap())
        lesson = applied(lesson, log[-1])
        assert lesson == states.pop()
