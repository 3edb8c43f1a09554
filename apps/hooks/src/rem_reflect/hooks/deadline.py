"""Giving up on work that takes too long, be it a wait for input, a lock or a search."""

import os
import signal
import sys

LOCAL_SECONDS = 1.0


class OutOfTime(Exception):
    pass


def give_up_after(seconds: float) -> None:
    """Raises OutOfTime when the time is up. A later call replaces the limit; 0 lifts it."""
    if sys.platform == "win32":
        _leave_after(seconds)
    else:
        signal.signal(signal.SIGALRM, _interrupt)
        signal.setitimer(signal.ITIMER_REAL, seconds)


def _interrupt(number: int, frame: object) -> None:
    raise OutOfTime("gave up after its time limit")


_limits: list[float] = []


def _leave_after(seconds: float) -> None:
    """Windows has no alarm, so there the process ends without an answer."""
    from threading import Timer

    _limits.append(seconds)
    turn = len(_limits)
    timer = Timer(seconds, lambda: seconds and turn == len(_limits) and os._exit(0))
    timer.daemon = True
    timer.start()
