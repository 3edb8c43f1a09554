from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rem_reflect.memory import resolve

ZONES = [
    "UTC",
    "America/New_York",
    "America/Santiago",
    "Australia/Lord_Howe",
    "Asia/Kathmandu",
    "Pacific/Kiritimati",
]
zones = st.sampled_from(ZONES).map(ZoneInfo)
moments = st.builds(datetime.fromtimestamp, st.integers(1_000_000_000, 2_100_000_000), zones)
NEW_YORK = datetime(2026, 3, 9, 1, 0, tzinfo=ZoneInfo("America/New_York"))


def relative(amount, unit, precision="day"):
    return {"kind": "relative", "amount": amount, "unit": unit, "precision": precision}


def absolute(year, month, day, **more):
    return {"kind": "absolute", "year": year, "month": month, "day": day, "precision": "day"} | more


@given(moments, st.sampled_from(["year", "month", "week", "day"]))
def test_neighbouring_spans_meet_and_this_one_holds_now(said, unit):
    last, this = (resolve(relative(amount, unit, unit), said) for amount in (-1, 0))
    assert last.start < last.end == this.start <= said.timestamp() < this.end


@given(moments, st.integers(1, 7), st.sampled_from([("previous", -1), ("next", 1)]))
def test_a_weekday_is_one_to_seven_days_away(said, weekday, way):
    span = resolve({"kind": "weekday", "weekday": weekday, "direction": way[0], "precision": "day"}, said)
    day = datetime.fromtimestamp(span.start, said.tzinfo).date()
    assert (day.isoweekday(), span.label) == (weekday, day.isoformat())
    assert 1 <= (day - said.date()).days * way[1] <= 7


@given(st.integers(2001, 2099), st.integers(1, 12), st.integers(-50, 50), zones)
def test_months_from_a_month_end_stay_in_their_month(year, month, amount, zone):
    said = datetime(year, month, 1, 12, tzinfo=zone) - timedelta(1)
    day = date.fromisoformat(resolve(relative(amount, "month"), said).label)
    assert (day.year - said.year) * 12 + day.month - said.month == amount
    assert day.day == said.day or (day.day < said.day and (day + timedelta(1)).day == 1)


@given(st.integers(1900, 2400))
def test_the_29th_of_february_exists_in_leap_years_only(year):
    assert bool(resolve(absolute(year, 2, 29), None)) == (
        year % 4 == 0 and (year % 100 > 0 or year % 400 == 0)
    )


@given(moments, st.integers(-100, 100))
def test_hours_are_elapsed_time(said, hours):
    assert 0 <= said.timestamp() + 3600 * hours - resolve(relative(hours, "hour", "minute"), said).start < 60


def test_the_day_that_the_clocks_change_is_short():
    span = resolve(relative(-1, "day"), NEW_YORK)
    assert (span.label, span.end - span.start) == ("2026-03-08", 23 * 3600)
    assert resolve(relative(-1, "year"), datetime(2028, 2, 29, tzinfo=UTC)).label == "2027-02-28"


@pytest.mark.parametrize(
    "instruction",
    [
        absolute(2026, 4, 31),
        absolute(2026, 3, 8, precision="minute", hour=2, minute=30),
        absolute(2026, 11, 1, precision="minute", hour=1, minute=30),
        absolute(2026, 3, 1, timezone="Mars/Olympus"),
        relative(10**12, "day"),
        {"kind": "weekday", "weekday": 8, "direction": "next", "precision": "day"},
        {"kind": "unresolved"},
        "2026-03-01",
    ],
)
def test_the_impossible_and_the_ambiguous_stay_unresolved(instruction):
    assert resolve(instruction, NEW_YORK) is None


def test_a_relative_time_needs_the_sessions():
    assert resolve(relative(-1, "day"), None) is None
