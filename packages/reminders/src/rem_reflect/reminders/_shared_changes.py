"""Which entries of the shared section may change. Only words that this owner wrote are replaced or removed."""

from collections.abc import Collection, Mapping, Sequence

from msgspec import Struct


class EntryChange(Struct, frozen=True):
    """One entry before and after. None means that the section does not have it."""

    id: str
    before: str | None
    after: str | None


def entry_changes(
    present: Mapping[str, str] | None,
    wanted: Mapping[str, str],
    earlier: Sequence[EntryChange],
    named: Collection[str] = (),
) -> tuple[list[EntryChange], dict[str, str]]:
    """The changes that bring the section up to date, and by id why an entry is left as somebody made it.

    `present` is None for a file with no section. `earlier` is what this owner has written, oldest first.
    A `named` lesson is written whatever others did to its entry.
    """
    ours = {change.after for change in earlier}
    last = {change.id: change.after for change in earlier}
    changes, kept = [], {}
    for key in sorted({*wanted, *last}):
        now, new = (present or {}).get(key), wanted.get(key)
        if now == new:
            continue
        if key in named and new:
            changes.append(EntryChange(key, now, new))
        elif now is not None and now not in ours:
            kept[key] = "its entry has somebody else's words, which stay"
        elif now is None and present is not None and last.get(key):
            kept[key] = "somebody took its entry out"
        else:
            changes.append(EntryChange(key, now, new))
    return changes, kept


def reversed_changes(
    present: Mapping[str, str] | None, made: Sequence[EntryChange]
) -> tuple[list[EntryChange], dict[str, str]]:
    """The changes that take `made` back, and by id why one cannot be."""
    changes, kept = [], {}
    for change in made:
        now = (present or {}).get(change.id)
        if now == change.after:
            changes.append(EntryChange(change.id, now, change.before))
        elif now != change.before:
            kept[change.id] = "its entry has been changed since, and stays"
    return changes, kept
