import pytest
from hypothesis import given
from hypothesis import strategies as st

from rem_reflect.receipts import Acceptance, Exposure, next_step, receipt

ACCEPTED = Acceptance(drafted=500, first=1000, since=1000, latest=1000)


def history(before, after):
    """x is a repeat, w the bad way working, and . a clean session."""
    timed = [*enumerate(before, 1), *enumerate(after, 1000)]
    return [
        Exposure(n, n, n if c == "x" else None, False, n if c == "w" else None, n if n >= 1000 else None)
        for n, c in timed
    ]


@pytest.mark.parametrize(
    ("before", "after", "verdict"),
    [
        ("xx..." * 20, "..", "too-early"),
        ("x." * 11, "." * 19, "too-early"),
        ("x." * 11, "." * 20, "working"),
        ("x." * 11, "x." * 10, "not-working"),
        ("x." * 11, "." * 60 + "x." * 10, "not-working"),
        ("x...x...", "." * 60, "not-measurable"),
        ("x." * 11, "", "never-delivered"),
    ],
)
def test_verdicts(before, after, verdict):
    assert receipt(history(before, after), ACCEPTED, len(after)).verdict == verdict


def test_the_figures_match_the_tables():
    found = receipt(history("x." * 10 + "x", "." * 20), ACCEPTED, 20)
    assert (found.before.sessions, found.before.repeats, found.causal) == (20, 10, False)
    assert (found.before.interval, found.after.interval) == ((0.299, 0.701), (0.0, 0.161))
    assert found.p_value == pytest.approx(0.000218, abs=1e-6)


@given(st.text("x.", max_size=70), st.text("x.", min_size=20, max_size=39))
def test_sessions_between_looks_do_not_move_the_test(before, after):
    whole, at_look = (receipt(history(before, some), ACCEPTED, 1) for some in (after, after[:20]))
    assert 0 <= whole.p_value == at_look.p_value <= 1


@pytest.mark.parametrize(
    ("after", "advice"), [("x..x", ""), ("xx.x", "--text"), ("xww", "Retire"), ("wwx", ""), ("w", "")]
)
def test_next_steps(after, advice):
    sessions = history("x." * 5, after)
    step = next_step("L-1", sessions, ACCEPTED, receipt(sessions, ACCEPTED, 1).before)
    assert advice in step if advice else not step
