"""What an export holds."""

from collections.abc import Sequence

from msgspec.structs import replace

from rem_reflect.proposals import IN_FORCE

from ._records import Item, Link, Page, Pinned, Record, Remembered


def records_to_export(
    items: Sequence[Item],
    memories: Sequence[Remembered],
    slots: Sequence[Pinned],
    pages: Sequence[Page],
    links: Sequence[Link],
) -> list[Record]:
    """The records to write, given all that the store holds.

    A proposal is exported if it has had a verdict or is in force, or if it waits and came from `learn`,
    since no run would find that again. No record refers to one that is left out.
    """
    chosen = [
        item for item in items if item.verdicts or item.proposal.status in IN_FORCE or _waits_from_learn(item)
    ]
    exported = {item.proposal.id for item in chosen}
    left_out = {item.proposal.id for item in items} - exported
    return [
        *sorted(chosen, key=lambda item: item.proposal.id),
        *_memories(memories, exported),
        *slots,
        *(page if page.lesson in exported else replace(page, lesson=None) for page in pages),
        *(link for link in links if link.local_id not in left_out),
    ]


def _waits_from_learn(item: Item) -> bool:
    return item.proposal.status == "pending" and item.proposal.source in ("learned", "learned-check")


def _memories(memories: Sequence[Remembered], exported: set[str]) -> list[Remembered]:
    """The memories that are not parked, and whose proposal, if they have one, is exported.

    A successor that is left out is not named: the other store would take it for one that was purged.
    """
    left_out = {
        entry.id
        for entry in (each.entry for each in memories)
        if entry.standing == "parked" or (entry.proposal is not None and entry.proposal not in exported)
    }
    return [
        replace(each, successors=tuple(key for key in each.successors if key not in left_out))
        for each in memories
        if each.entry.id not in left_out
    ]
