"""What a verdict does outside the store. A kind that does anything is one module and one row of `_KINDS`.

An effect brings the world in line with the proposal's new standing, whichever verdict led there. It runs
inside the verdict's transaction, so `Refused` leaves no verdict, and must then have changed nothing. A crash
can fall between the effect and the commit, so what is already done counts as done.

Two keys of `detail` are shown to the owner: "diff", the change itself, and "notes", what the latest
verdict did.
"""

from importlib import import_module
from typing import Protocol, cast

from msgspec.structs import replace

from rem_reflect.proposals import Proposal

from ..context import Context
from ..refusal import Refused
from ..verdict_options import Options, Stalled

__all__ = ["Effect", "Options", "Stalled", "enact", "offered", "preview"]

_KINDS = {
    "skill-edit": "skills.edit_effect",
    "lesson": "skills.lesson_effect",
    "rule": "findings.rule_effect",
    "offer": "offers.offer_effect",
    "memory": "memory.memory_effect",
    "slot": "memory.slot_effect",
}


class Effect(Protocol):
    def enact(self, context: Context, before: Proposal, after: Proposal, options: Options) -> Proposal:
        """`after`, with what was done in its `detail`."""

    def preview(self, context: Context, proposal: Proposal, options: Options) -> str:
        """What `enact` would do to reach this standing. It changes nothing, and refuses as `enact` would."""


def enact(context: Context, before: Proposal, after: Proposal, options: Options) -> Proposal:
    effect = _of(after)
    return effect.enact(context, before, after, options) if effect else after


def preview(context: Context, proposal: Proposal, options: Options) -> str:
    effect = _of(proposal)
    return effect.preview(context, proposal, options) if effect else ""


def offered(context: Context, proposal: Proposal, *, as_it_stands: bool = False) -> tuple[str, str]:
    """The change that accepting makes or made, and the reason if it would now be refused.

    A lesson changes its skill only for all projects, so that is shown unless `as_it_stands`.
    """
    recorded = str(proposal.detail.get("diff", ""))
    scope = proposal.scope if as_it_stands or proposal.kind != "lesson" else "all"
    try:
        return preview(context, replace(proposal, status="accepted", scope=scope), Options()) or recorded, ""
    except Refused as refusal:
        return recorded, str(refusal)


def _of(proposal: Proposal) -> Effect | None:
    name = _KINDS.get(proposal.kind)
    return cast(Effect, import_module(f"..{name}", __package__)) if name else None
