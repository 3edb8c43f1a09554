"""Giving up on work that takes too long, be it a wait for input, a lock or a search."""

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
    from threading import Timer
else:
    # `signal` is this module with enums added, which are slow to build.
    import _signal as signal

LOCAL_SECONDS = 1.0


class OutOfTime(Exception):
    pass


def give_up_after(seconds: float) -> None:
    """Raises OutOfTime when the time is up. A later call replaces the limit; 0 lifts it."""
    if sys.platform == "win32":
        _exit_after(seconds)
    else:
        signal.signal(signal.SIGALRM, _interrupt)
        signal.setitimer(signal.ITIMER_REAL, seconds)


def _interrupt(number: int, frame: object) -> None:
    raise OutOfTime("gave up after its time limit")


_timers: "list[Timer]" = []


def _exit_after(seconds: float) -> None:
    """Ends the process without an answer when the time is up. Windows has no alarm signal."""
    from threading import Timer

    while _timers:
        _timers.pop().cancel()
    if seconds:
        timer = Timer(seconds, os._exit, [0])
        timer.daemon = True
        timer.start()
        _timers.append(timer)
