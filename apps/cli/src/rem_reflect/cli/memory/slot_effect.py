"""An agent's edit of a global slot is made when it is accepted."""

import msgspec
from msgspec.structs import replace

from rem_reflect import memory, reminders
from rem_reflect.memory import Slot, SlotEdit
from rem_reflect.proposals import IN_FORCE, Proposal
from rem_reflect.store import slots

from ..context import Context
from ..refusal import Refused, granted
from ..verdict_options import Options


def enact(context: Context, before: Proposal, after: Proposal, options: Options) -> Proposal:
    _, base, new = _plan(context, after)
    slots.save(context.db, replace(new, author=str(after.detail.get("author")), edited_at=context.now))
    placed = [base.written, new.written] if after.status in IN_FORCE else None
    notes = [f"{new.name}: {len(new.content)}/{new.cap} characters"]
    return replace(after, detail=after.detail | {"placed": placed, "notes": notes})


def preview(context: Context, proposal: Proposal, options: Options) -> str:
    now, _, new = _plan(context, proposal)
    return reminders.diff(
        f"{now.content}\n".lstrip().encode(), f"{new.content}\n".lstrip().encode(), new.name
    )


def _plan(context: Context, proposal: Proposal) -> tuple[Slot, Slot, Slot]:
    """The slot as it is, without this edit, and as it should be."""
    now = memory.visible(slots.stored(context.db, ""), "")[str(proposal.detail["slot"])]
    placed = msgspec.convert(proposal.detail.get("placed"), list[str] | None)
    base = memory.reverted(now, *placed) if placed else now
    if base is None:
        raise Refused(f"{now.name} has been edited since. Change it with `rem-reflect slot replace`.")
    if proposal.status not in IN_FORCE:
        return now, base, base
    edit = msgspec.convert(proposal.detail["edit"], SlotEdit)
    return now, base, granted(memory.edited(base, replace(edit, text=proposal.advice) if edit.text else edit))
