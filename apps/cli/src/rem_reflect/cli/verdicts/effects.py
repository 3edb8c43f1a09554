"""What a verdict does outside the store. Each kind with such an effect has a module, named in `_MODULES`.

An effect makes files match the proposal's new status, whichever verdict led there. It runs inside the
verdict's transaction: if it raises `Refused`, no verdict is saved. It changes the owner's files only through
`intents.rewrite`, so that they are put back after any failure, and runs commands only inside `intents.running`.
It must accept work that is already done, since the owner may have kept what an interrupted verdict wrote.

The owner is shown two fields of the proposal's `Detail`: `diff` and `notes`.
"""

from importlib import import_module
from typing import Protocol, cast

from msgspec.structs import replace

from rem_reflect.host.files import Rewrite
from rem_reflect.proposals import Detail, Kind, Proposal, detail_of

from ..context import Context
from ..refusal import Refused
from ..verdict_options import Options, Stalled

__all__ = ["Effect", "Options", "Stalled", "change_on_accept", "enact", "preview", "shared_files"]

_MODULES: dict[Kind, str] = {
    "skill-edit": "skills.edit_effect",
    "lesson": "skills.lesson_effect",
    "rule": "findings.rule_effect",
    "offer": "offers.offer_effect",
    "memory": "memory.memory_effect",
    "slot": "memory.slot_effect",
}


class Effect(Protocol):
    def enact(self, context: Context, before: Proposal, after: Proposal, options: Options) -> Proposal:
        """Makes the change, and returns `after` with a record of it in its detail."""

    def preview(self, context: Context, proposal: Proposal, options: Options) -> str:
        """The change that `enact` would make. It writes nothing, and raises `Refused` where `enact` would."""


def enact(context: Context, before: Proposal, after: Proposal, options: Options) -> Proposal:
    effect = _effect_of(after)
    return effect.enact(context, before, after, options) if effect else after


def preview(context: Context, proposal: Proposal, options: Options) -> str:
    effect = _effect_of(proposal)
    return effect.preview(context, proposal, options) if effect else ""


def shared_files(
    context: Context, before: Proposal, after: Proposal, options: Options, dry_run: bool
) -> list[Rewrite]:
    """What retiring a lesson, or undoing that, changes in the files that `share` wrote."""
    if after.status != "retired" and not (before.status == "retired" and options.undoing):
        return []
    entries = import_module("..sharing.retired_entries", __package__)
    return cast(list[Rewrite], entries.follow(context, after, dry_run))


def change_on_accept(context: Context, proposal: Proposal, *, keep_scope: bool = False) -> tuple[str, str]:
    """The change that accepting makes or made, and the reason if it would now be refused.

    A lesson changes its skill only for all projects, so that change is returned unless `keep_scope`.
    """
    recorded = detail_of(proposal, Detail).diff
    scope = proposal.scope if keep_scope or proposal.kind != "lesson" else "all"
    try:
        return preview(context, replace(proposal, status="accepted", scope=scope), Options()) or recorded, ""
    except Refused as refusal:
        return recorded, str(refusal)


def _effect_of(proposal: Proposal) -> Effect | None:
    name = _MODULES.get(proposal.kind)
    return cast(Effect, import_module(f"..{name}", __package__)) if name else None
