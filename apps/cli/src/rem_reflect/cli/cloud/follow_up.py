"""Telling Sno about a verdict or a run, if the mode is a cloud mode."""

from collections.abc import Sequence

from rem_reflect.host import permission
from rem_reflect.host.settings import SettingsError
from rem_reflect.proposals import Proposal

from .. import terminal
from ..context import Context


def after_verdict(context: Context, status: str | None) -> None:
    """Sends the verdicts that Sno has not had. They are already saved, so a failure here undoes nothing.

    `status` is the status that a new verdict gave its proposal, if there was one.
    """
    if not _in_cloud(context):
        return
    from .usage_events import observe_verdict
    from .verdict_sync import send_verdicts

    for notice in send_verdicts(context):
        terminal.warn(notice)
    if status in ("accepted", "rejected", "tbd"):
        observe_verdict(context, status)


def after_run(
    context: Context, trigger: str, sessions: int, seconds: float, new: Sequence[Proposal] | None
) -> None:
    """Sends the run's counts. `new` has its new proposals, and is None if the run failed."""
    if _in_cloud(context):
        from .usage_events import observe_run

        observe_run(context, trigger, sessions, seconds, new)


def _in_cloud(context: Context) -> bool:
    try:
        return permission.situation(context.store).in_cloud_mode
    except SettingsError:
        return False
