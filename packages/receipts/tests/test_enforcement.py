from types import SimpleNamespace

import pytest

from rem_reflect import receipts
from rem_reflect.lessons import Call, Session, Signature
from rem_reflect.proposals import Proposal
from rem_reflect.receipts import Acceptance, CheckCounts, Intervention

LESSON = Proposal(
    id="L",
    status="accepted",
    source="learned",
    project="shop",
    trigger="t",
    advice="a",
    signature=Signature(""),
    created_at=1,
    detail={"check": "never edit `dist/**`"},
)
MOMENTS = {"s": ["stopped"], "o": ["stopped", "override"], "b": ["sent-back"], "g": ["guard"]}


def measured(sessions, since=0, latest=0):
    """Each letter is a session, one second after the last."""
    log = [
        Intervention("codex", str(at), moment, at)
        for at, each in enumerate(sessions)
        for moment in MOMENTS[each]
    ]
    accepted = Acceptance(drafted=0, first=0, since=since, latest=latest)
    return receipts.with_counts(receipts.measure(LESSON, accepted, [], 1), accepted, 9, 2, log)


def test_the_log_is_counted_from_the_last_change():
    assert measured("oosgob", since=2).counts == CheckCounts(
        chances=9, breaks=2, stops=3, overrides=1, send_backs=1
    )


@pytest.mark.parametrize(
    ("sessions", "returns"), [("oo", False), ("ooo", True), ("osobo", True), ("ososso", False)]
)
def test_three_overrides_in_the_last_five_sessions_send_it_back(sessions, returns):
    assert measured(sessions).needs_review == returns


def test_overrides_before_the_owner_kept_it_are_counted_but_do_not_send_it_back():
    found = measured("oooo", latest=2)
    assert (found.counts.overrides, found.needs_review) == (4, False)


def test_a_stopped_call_is_no_repeat_of_a_wrong_path():
    stopped = Call(1, 5, "Bash", "shell", "cat a.yml", "blocked", 2, "[rem-reflect] a.yml does not exist.")
    observer = receipts.Observer(Session("codex", "s", "", "/", calls=(stopped,)))
    assert observer.lesson(Signature("path:a.yml", path="a.yml", fix="a.yaml")) is None


def test_a_stopped_call_is_a_chance_and_its_override_the_only_break():
    calls = [(1, True, "ok"), (5, False, "ok"), (6, True, "blocked"), (7, True, "ok")]
    chances = [SimpleNamespace(at=at, broken=broken, outcome=outcome) for at, broken, outcome in calls]
    assert receipts.check_met(chances, 5) == receipts.CheckMet(
        5, chances=3, breaks=1, at=1, until=7, broke_at=1
    )
