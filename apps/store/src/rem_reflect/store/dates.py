"""Which of a transcript's dates can be believed. A wrong clock may have written any of them."""

EARLIEST = 1_577_836_800.0
"""The start of 2020, before any agent that is read."""
_DAY = 86_400


def latest(now: float) -> float:
    """The latest believable time. The extra day allows for a time zone that is set wrong."""
    return now + _DAY
