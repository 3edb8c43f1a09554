from hypothesis import given
from hypothesis import strategies as st

from rem_reflect.digest import believed_time, with_reading

DAY = 86_400


def believed_day(days):
    readings = []
    for day in days:
        readings = with_reading(readings, day * DAY)
    return believed_time(readings, days[-1] * DAY) / DAY


def test_a_steady_clock_is_believed():
    assert believed_day([5]) == 5
    assert believed_day(range(100)) == 99


def test_a_leap_is_believed_on_its_fourteenth_day_of_runs():
    assert believed_day([1, 2, *[700] * 99]) == 2
    assert believed_day([1, 2, *range(700, 713)]) == 2
    assert believed_day([1, 2, *range(700, 714)]) == 713


def test_a_clock_that_is_right_again_is_believed_at_once():
    assert believed_day([1, 2, 700, 701, 3]) == 3


def test_rare_runs_still_move_the_time_on():
    assert believed_day(range(0, 900, 30)) == 870 - 13 * 30


@given(st.lists(st.integers(0, 9999), min_size=1))
def test_it_is_never_ahead_of_the_clock(days):
    assert believed_day(days) <= days[-1]
