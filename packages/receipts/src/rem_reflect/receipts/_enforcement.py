"""What a lesson's check has met and done since its count started."""

from collections import Counter
from collections.abc import Sequence
from typing import Protocol

from msgspec import Struct

_RECENT_SESSIONS, _OVERRIDDEN_SESSIONS = 5, 3
_NEVER_RAN = ("blocked", "denied")


class Chance(Protocol):
    """A call or a turn's end that a check has judged."""

    @property
    def at(self) -> float: ...
    @property
    def broken(self) -> bool: ...
    @property
    def outcome(self) -> str | None: ...


class CheckMet(Struct, frozen=True):
    """What one session shows about one check. The counts are from `since` on; the times are of all its chances."""

    since: float
    chances: int
    breaks: int
    at: float
    until: float
    broke_at: float | None


class Intervention(Struct, frozen=True):
    """One line of the hooks' log about one lesson."""

    agent: str
    session: str
    moment: str
    """`stopped`, `guard`, `override` or `sent-back`."""
    at: float


class CheckCounts(Struct, frozen=True, kw_only=True):
    """Chances and breaks are from transcripts. The rest are from the hooks' log."""

    chances: int
    breaks: int
    """Calls that ran and turns that ended against the check. A stopped call is none."""
    stops: int
    overrides: int
    send_backs: int


def check_met(chances: Sequence[Chance], since: float) -> CheckMet | None:
    """A session's chances summed up, or None if it had none. A call that was stopped is no break."""
    if not chances:
        return None
    times = [each.at for each in chances]
    breaks = [each.at for each in chances if each.broken and each.outcome not in _NEVER_RAN]
    counts = sum(at >= since for at in times), sum(at >= since for at in breaks)
    return CheckMet(since, *counts, min(times), max(times), min(breaks, default=None))


def check_counts(chances: int, breaks: int, log: Sequence[Intervention], since: float) -> CheckCounts:
    """The transcripts' counts, with those of the log from `since` on.

    Each line of the log was a chance, even if its transcript has not been read or does not show it.
    """
    moments = Counter(each.moment for each in log if each.at >= since)
    return CheckCounts(
        chances=max(chances, moments.total()),
        breaks=breaks,
        stops=moments["stopped"] + moments["guard"],
        overrides=moments["override"],
        send_backs=moments["sent-back"],
    )


def override_note(lesson_id: str, log: Sequence[Intervention], since: float) -> str:
    """The note for the owner if the check keeps being overridden from `since` on, or "".

    A session met the check if the check stopped it or sent it back.
    """
    newest_first = sorted((each for each in log if each.at >= since), key=lambda each: -each.at)
    met = list(dict.fromkeys((each.agent, each.session) for each in newest_first))[:_RECENT_SESSIONS]
    overridden = {(each.agent, each.session) for each in newest_first if each.moment == "override"}
    times = len(overridden.intersection(met))
    if times < _OVERRIDDEN_SESSIONS:
        return ""
    return (
        f"Its check was overridden in {times} of the last {len(met)} sessions that met it. It still holds. "
        f"Change it: rem-reflect edit {lesson_id} --check '...' (or none). "
        f"Or keep it: rem-reflect accept {lesson_id}"
    )
