"""What a run's night does. The night is the part of a run that may call models or Sno, once a local day."""

from collections.abc import Collection
from typing import Literal

from msgspec import Struct

from ._policy import Situation

_ONCE_A_DAY = frozenset({"lesson", "fallback", "label", "upload", "capture"})


class NightPlan(Struct, frozen=True, kw_only=True):
    """The steps to take, in this order. Each send still goes through `permit`."""

    send_verdicts: bool = False
    check_for_withdrawal: bool = False
    already_done: bool = False
    """An earlier run sent today's sessions."""
    upload: bool = False
    write_lessons: bool = False
    capture_memories: bool = False
    may_use_up_the_day: bool = False


def night_purpose(situation: Situation) -> Literal["upload", "lesson"]:
    """What sessions are sent for: an upload in a cloud mode, and the local lesson writer otherwise."""
    return "upload" if situation.in_cloud_mode else "lesson"


def plan_night(situation: Situation, *, permitted: bool, done_today: bool, dry_run: bool) -> NightPlan:
    """The steps of this run's night. `permitted` is what `permit` says of `night_purpose`.

    A dry run previews the sends even when the day is done, and records nothing.
    """
    if situation.mode is None:
        return NightPlan()
    may_upload = situation.in_cloud_mode and permitted
    due = dry_run or not done_today
    return NightPlan(
        send_verdicts=situation.in_cloud_mode and not dry_run,
        check_for_withdrawal=not may_upload and not dry_run,
        already_done=not due,
        upload=due and may_upload,
        write_lessons=due and permitted and not situation.in_cloud_mode,
        capture_memories=due and "capture" in situation.opted_in,
        may_use_up_the_day=due and not dry_run,
    )


def uses_up_the_day(purposes_sent: Collection[str]) -> bool:
    """Whether today's sends count as the night. A run with nothing to ask leaves it to a later one."""
    return not _ONCE_A_DAY.isdisjoint(purposes_sent)
