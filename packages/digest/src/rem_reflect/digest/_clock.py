"""How far to believe the clock before deleting something for its age.

A clock that leaps ahead looks the same as an owner who was away. So a leap is believed only after
runs on many days have agreed with it. Until then, ages are counted from the last run before it.
"""

from collections.abc import Iterable
from itertools import pairwise

_DAY = 86_400
_LEAP = 2 * _DAY
_DAYS_TO_BELIEVE = 14
_DAYS_REMEMBERED = 60


def with_reading(readings: Iterable[float], now: float) -> list[float]:
    """The clock's readings to remember after a run at `now`: one for each day, in the order taken."""
    other_days = [at for at in readings if at // _DAY != now // _DAY]
    return [*other_days, now][-_DAYS_REMEMBERED:]


def believed_time(readings: Iterable[float], now: float) -> float:
    """The time from which to count ages, which is never after `now`. `readings` are from earlier runs."""
    latest_of_day = {at // _DAY: at for at in sorted([*readings, now]) if at <= now}
    recent = list(latest_of_day.values())[-_DAYS_TO_BELIEVE:]
    return next((before for before, after in pairwise(recent) if after - before > _LEAP), now)
