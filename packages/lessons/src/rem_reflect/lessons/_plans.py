"""Tells a plan that was handed to a new session from a call that the owner refused."""

from ._model import Call


def may_hand_over_plan(call: Call) -> bool:
    """Whether the call put up a plan and is recorded as refused by the owner.

    Approving a plan into a new session is recorded in that way too. Only words with it show a real refusal.
    """
    return call.tool == "ExitPlanMode" and call.outcome == "denied" and call.denier == "owner"
