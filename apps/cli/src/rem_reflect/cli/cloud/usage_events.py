"""Sending counts for Sno's own statistics. They name no project, and a failed send is not retried."""

import os
from collections.abc import Sequence

from returns.pipeline import is_successful
from returns.result import Success

from rem_reflect import sno
from rem_reflect.host import sno_program
from rem_reflect.proposals import Proposal, SkillDetail, detail_of

from ..context import Context
from ..receipts.results import measure
from . import client


def observe_run(
    context: Context, trigger: str, sessions: int, seconds: float, new: Sequence[Proposal] | None
) -> None:
    """Sends the run's counts. `new` has its new proposals, and is None if the run failed."""
    outcome = "fail" if new is None else "ok"
    took = round(seconds * 1000)
    if not _observe(
        context, "rsi.run", sessions_read=sessions, duration_ms=took, trigger=trigger, outcome=outcome
    ):
        return
    if edits := [each for each in new or () if each.kind == "skill-edit"]:
        touched = len({detail_of(each, SkillDetail).skill for each in edits})
        _observe(context, "rsi.proposal", level="user", proposal_count=len(edits), skills_touched=touched)
    if lessons := [each for each in new or () if each.kind == "lesson" and each.source == "sno"]:
        _observe(context, "rsi.lesson", level="user", count=len(lessons))
    # These events name skills, so they need the consent that an upload needs.
    if trigger == "timer" and client.allows(context, "upload"):
        _observe_impact(context)


def observe_verdict(context: Context, status: str) -> None:
    counts = {name: int(status == name) for name in ("accepted", "rejected", "tbd")}
    _observe(context, "rsi.verdict", level="user", **counts)


def _observe_impact(context: Context) -> None:
    for measured in measure(context):
        proposal, receipt = measured.proposal, measured.receipt
        if proposal.kind == "skill-edit":
            before = {"before_sessions": receipt.before.sessions, "before_failures": receipt.before.repeats}
            after = {"after_sessions": receipt.after.sessions, "after_failures": receipt.after.repeats}
            _observe(
                context,
                "rsi.impact",
                level="user",
                skill_name=detail_of(proposal, SkillDetail).skill,
                **before,
                **after,
            )


def _observe(context: Context, event: str, **fields: object) -> bool:
    """Sends one event, and returns whether it went."""
    arguments = sno.observe_arguments(
        event, "claude-code" if os.environ.get("CLAUDECODE") else "codex", **fields
    )
    sent = client.send(
        context, "observe", arguments, about=event, timeout=sno_program.QUICK_SECONDS, check=Success
    )
    return is_successful(sent)
