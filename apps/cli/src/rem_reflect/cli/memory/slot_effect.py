"""An agent's edit of a global slot, or of another project's, is made when it is accepted."""

from msgspec.structs import replace

from rem_reflect import memory, reminders
from rem_reflect.memory import Slot
from rem_reflect.proposals import IN_FORCE, Proposal, SlotDetail, detail_of, with_detail
from rem_reflect.store import slots

from ..context import Context
from ..refusal import Refused, granted
from ..verdict_options import Options


def enact(context: Context, before: Proposal, after: Proposal, options: Options) -> Proposal:
    detail = detail_of(after, SlotDetail)
    _, base, new = _plan(context, after)
    slots.save(context.db, replace(new, author=detail.author, edited_at=context.now))
    placed = (base.written, new.written) if after.status in IN_FORCE else None
    note = f"{new.name}: {len(new.content)}/{new.cap} characters"
    return with_detail(after, replace(detail, placed=placed, notes=(note,)))


def preview(context: Context, proposal: Proposal, options: Options) -> str:
    now, _, new = _plan(context, proposal)
    return reminders.diff(
        f"{now.content}\n".lstrip().encode(), f"{new.content}\n".lstrip().encode(), new.name
    )


def _plan(context: Context, proposal: Proposal) -> tuple[Slot, Slot, Slot]:
    """Three versions of the slot: as it is, without this edit, and as the verdict leaves it."""
    detail = detail_of(proposal, SlotDetail)
    if detail.edit is None or detail.slot not in memory.SLOTS:
        raise Refused(f"{proposal.id} does not say which slot to edit, or how.")
    now = memory.visible(slots.stored(context.db, detail.project), detail.project)[detail.slot]
    if now.project != detail.project and not now.read_only:
        now = Slot(detail.project, detail.slot)  # The edit was made with `--here`.
    base = memory.reverted(now, *detail.placed) if detail.placed else now
    if base is None:
        raise Refused(f"{now.name} has been edited since. Change it with `rem-reflect slot replace`.")
    if proposal.status not in IN_FORCE:
        return now, base, base
    edit = replace(detail.edit, text=proposal.advice) if detail.edit.text else detail.edit
    return now, base, granted(memory.edited(base, edit))
