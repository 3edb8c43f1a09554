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
    """From `start` up to but not including `end`, in Unix seconds."""

    start: float
    end: float
    label: str


class _TimeAnswer(Struct, frozen=True):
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
    """The time span that a model's answer describes, or None if it is impossible, ambiguous or incomplete.

    `said` is when the words were said, in the speaker's zone.
    """
    try:
        answer = msgspec.convert(instruction, _TimeAnswer)
        zone = zone_named(answer.timezone) if answer.timezone else said.tzinfo if said else UTC
        return _span(answer, said and said.astimezone(zone), zone) if zone else None
    except (ValueError, OverflowError, msgspec.ValidationError):
        return None


def _span(answer: _TimeAnswer, said: datetime | None, zone: tzinfo) -> Span:
    if answer.kind == "relative" and answer.unit in ("hour", "minute") and said:
        # Hours are elapsed time, whatever the clocks did meanwhile.
        minutes = _required(answer.amount) * (60 if answer.unit == "hour" else 1)
        moment = (said.astimezone(UTC) + timedelta(minutes=minutes)).astimezone(zone)
        if answer.precision == "minute":
            return _minute(moment)
        day = moment.date()
    else:
        day = _day(answer, said.date() if said else None)
    if answer.precision == "minute":
        moment = datetime.combine(day, time(_required(answer.hour), answer.minute or 0), zone)
        if moment.utcoffset() != moment.replace(fold=1).utcoffset():
            raise ValueError("the clocks skipped or repeated that minute")
        return _minute(moment)
    first, after = _bounds(day, answer.precision)
    start, end = (datetime.combine(each, time(), zone).timestamp() for each in (first, after))
    if start >= end:
        raise ValueError("the zone skipped that day")
    return Span(start, end, first.strftime(_LABELS[answer.precision]))


def _day(answer: _TimeAnswer, today: date | None) -> date:
    if answer.kind == "absolute":
        month = answer.month or 1 if answer.precision == "year" else _required(answer.month)
        day = answer.day or 1 if answer.precision in ("year", "month") else _required(answer.day)
        return date(_required(answer.year), month, day)
    if today is None:
        raise ValueError("the session has no time")
    if answer.kind == "weekday":
        if not (
            1 <= _required(answer.weekday) <= 7 and answer.direction and answer.precision in ("day", "minute")
        ):
            raise ValueError("not a weekday")
        step = 1 if answer.direction == "next" else -1
        days_away = (step * (_required(answer.weekday) - today.isoweekday())) % 7 or 7
        return today + timedelta(step * days_away)
    if answer.unit in ("day", "week"):
        return today + timedelta(_required(answer.amount) * (7 if answer.unit == "week" else 1))
    if answer.unit is None:
        raise ValueError("no unit")
    return _add_months(today, _required(answer.amount) * (12 if answer.unit == "year" else 1))


def _add_months(day: date, months: int) -> date:
    """The same day so many months later, or the last day of that month if it is shorter."""
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, 1).replace(day=min(day.day, monthrange(year, month + 1)[1]))


def _bounds(day: date, precision: str) -> tuple[date, date]:
    if precision in ("year", "month"):
        first = day.replace(month=1 if precision == "year" else day.month, day=1)
        return first, _add_months(first, 12 if precision == "year" else 1)
    first = day - timedelta(day.weekday() if precision == "week" else 0)
    return first, first + timedelta(7 if precision == "week" else 1)


def _minute(moment: datetime) -> Span:
    start = moment.replace(second=0, microsecond=0).timestamp()
    return Span(start, start + 60, f"{moment:%Y-%m-%d %H:%M %Z}".strip())


def _required(value: int | None) -> int:
    if value is None:
        raise ValueError("a part is missing")
    return value
