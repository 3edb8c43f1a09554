"""What a verdict on a memory does: accepting admits it, and retires the entries that it supersedes."""

from msgspec.structs import replace

from rem_reflect.proposals import IN_FORCE, Detail, Proposal, detail_of, with_detail
from rem_reflect.store import memories

from ..context import Context
from ..verdict_options import Options


def enact(context: Context, before: Proposal, after: Proposal, options: Options) -> Proposal:
    db = context.db
    older = [old for new in memories.of_proposal(db, after.id) for old in memories.predecessors(db, new.id)]
    memories.follow(db, after)
    changed = [now for old in older if (now := memories.get(db, old.id)) and now.state != old.state]
    notes = [f"{'Retired' if each.successor else 'Current again'}: {each.text}" for each in changed]
    return with_detail(after, replace(detail_of(after, Detail), notes=tuple(notes)))


def preview(context: Context, proposal: Proposal, options: Options) -> str:
    old_sign, new_sign = ("-", "+") if proposal.status in IN_FORCE else ("+", "-")
    lines = []
    for new in memories.of_proposal(context.db, proposal.id):
        text = proposal.advice if new.id == proposal.signature.key else new.text
        older = [old for old in memories.predecessors(context.db, new.id) if old.successor in (None, new.id)]
        if older:
            lines += [f"{old_sign} {old.text}\n" for old in older]
            lines.append(f"{new_sign} {text}\n")
    return "".join(lines)
