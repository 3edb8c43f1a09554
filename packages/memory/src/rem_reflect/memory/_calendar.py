"""Calendar arithmetic. A model says what kind of time was meant, and never computes one."""

from calendar import monthrange
from collections.abc import Callable
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Literal

import msgspec
from msgspec import Struct

Precision = Literal["year", "month", "week", "day", "minute"]
_LABELS = {"year": "%Y", "month": "%Y-%m", "week": "the week of %Y-%m-%d", "day": "%Y-%m-%d"}


class Span(Struct, frozen=True):
    """Half open, in Unix seconds."""

    start: float
    end: float
    label: str


class _Meant(Struct, frozen=True):
    kind: Literal["absolute", "relative", "weekday"]
    precision: Precision
    year: int | None = None
    month: int | None = None
    day: int | None = None
    amount: int | None = None
    unit: Literal["year", "month", "week", "day", "hour", "minute"] | None = None
    weekday: int | None = None
    direction: Literal["previous", "next"] | None = None
    hour: int | None = None
    minute: int | None = None
    timezone: str | None = None


def resolve(
    instruction: object, said: datetime | None, zone_named: Callable[[str], tzinfo | None] = lambda _: None
) -> Span | None:
    """None for a time that is impossible, ambiguous or not fully given. `said` is in the speaker's zone."""
    try:
        meant = msgspec.convert(instruction, _Meant)
        zone = zone_named(meant.timezone) if meant.timezone else said.tzinfo if said else UTC
        return _span(meant, said and said.astimezone(zone), zone) if zone else None
    except (ValueError, OverflowError, msgspec.ValidationError):
        return None


def _span(meant: _Meant, said: datetime | None, zone: tzinfo) -> Span:
    if meant.kind == "relative" and meant.unit in ("hour", "minute") and said:
        # Hours are elapsed time, whatever the clocks did meanwhile.
        minutes = _given(meant.amount) * (60 if meant.unit == "hour" else 1)
        moment = (said.astimezone(UTC) + timedelta(minutes=minutes)).astimezone(zone)
        if meant.precision == "minute":
            return _minute(moment)
        day = moment.date()
    else:
        day = _day(meant, said.date() if said else None)
    if meant.precision == "minute":
        moment = datetime.combine(day, time(_given(meant.hour), meant.minute or 0), zone)
        if moment.utcoffset() != moment.replace(fold=1).utcoffset():
            raise ValueError("the clocks skipped or repeated that minute")
        return _minute(moment)
    first, after = _bounds(day, meant.precision)
    start, end = (datetime.combine(each, time(), zone).timestamp() for each in (first, after))
    if start >= end:
        raise ValueError("the zone skipped that day")
    return Span(start, end, first.strftime(_LABELS[meant.precision]))


def _day(meant: _Meant, today: date | None) -> date:
    if meant.kind == "absolute":
        month = meant.month or 1 if meant.precision == "year" else _given(meant.month)
        day = meant.day or 1 if meant.precision in ("year", "month") else _given(meant.day)
        return date(_given(meant.year), month, day)
    if today is None:
        raise ValueError("the session has no time")
    if meant.kind == "weekday":
        if not (1 <= _given(meant.weekday) <= 7 and meant.direction and meant.precision in ("day", "minute")):
            raise ValueError("not a weekday")
        step = 1 if meant.direction == "next" else -1
        return today + timedelta(step * ((step * (_given(meant.weekday) - today.isoweekday())) % 7 or 7))
    if meant.unit in ("day", "week"):
        return today + timedelta(_given(meant.amount) * (7 if meant.unit == "week" else 1))
    if meant.unit is None:
        raise ValueError("no unit")
    return _months_on(today, _given(meant.amount) * (12 if meant.unit == "year" else 1))


def _months_on(day: date, months: int) -> date:
    """A month before the 31st is the last day of the shorter month."""
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, 1).replace(day=min(day.day, monthrange(year, month + 1)[1]))


def _bounds(day: date, precision: str) -> tuple[date, date]:
    if precision in ("year", "month"):
        first = day.replace(month=1 if precision == "year" else day.month, day=1)
        return first, _months_on(first, 12 if precision == "year" else 1)
    first = day - timedelta(day.weekday() if precision == "week" else 0)
    return first, first + timedelta(7 if precision == "week" else 1)


def _minute(moment: datetime) -> Span:
    start = moment.replace(second=0, microsecond=0).timestamp()
    return Span(start, start + 60, f"{moment:%Y-%m-%d %H:%M %Z}".strip())


def _given(value: int | None) -> int:
    if value is None:
        raise ValueError("a part is missing")
    return value
