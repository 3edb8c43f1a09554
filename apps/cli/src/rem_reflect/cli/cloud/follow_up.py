"""What follows a verdict or a run where the owner uses Sno's cloud."""

from collections.abc import Sequence

from rem_reflect.host import permission
from rem_reflect.host.settings import SettingsError
from rem_reflect.proposals import Proposal

from .. import terminal
from ..context import Context


def after_verdict(context: Context, status: str | None) -> None:
    """`status` is what a new verdict led to. That is saved by now, and stands whatever happens here."""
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
    """`new` is None for a run that failed."""
    if _in_cloud(context):
        from .usage_events import observe_run

        observe_run(context, trigger, sessions, seconds, new)


def _in_cloud(context: Context) -> bool:
    try:
        return permission.situation(context.store).in_cloud_mode
    except SettingsError:
        return False
