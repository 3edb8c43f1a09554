"""Lets the later of two contrary instructions win."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from .._model import Draft
from ._groups import alike, subject
from ._speech import is_negative
from ._terms import ALTERNATIVE_TERMS, terms
from ._wording import RATHER_THAN, gist

_CANDIDATES = 60


class _Stance(Struct, frozen=True):
    wants: frozenset[str]
    bans: frozenset[str]


def without_reversed(drafts: Sequence[Draft]) -> list[Draft]:
    """Drops each draft that a later one contradicts, and names it in the later one's `replaces`."""
    ordered = sorted(drafts, key=lambda one: max(evidence.at for evidence in one.evidence))
    stances = [_stance(one.advice) for one in ordered]
    index: defaultdict[str, list[int]] = defaultdict(list)
    standing: dict[int, Draft] = {}
    for number, (one, stance) in enumerate(zip(ordered, stances, strict=True)):
        words = stance.wants | stance.bans
        rivals = words.union(*(group for group in ALTERNATIVE_TERMS if group & words))
        near = sorted({earlier for term in rivals for earlier in index[term][-_CANDIDATES:]})
        keys: list[str] = []
        for earlier in near:
            if earlier in standing and _contrary(stance, stances[earlier]):
                dropped = standing.pop(earlier)
                keys += [dropped.signature.key, *dropped.replaces]
        standing[number] = replace(one, replaces=tuple(key for key in keys if key != one.signature.key))
        for term in words:
            index[term].append(number)
    return list(standing.values())


def _stance(advice: str) -> _Stance:
    first, _, second = advice.partition(". ")
    if is_negative(first):
        return _Stance(subject(terms(gist(second))), subject(terms(gist(first))))
    wanted, *refused = RATHER_THAN.split(first, maxsplit=1)
    wants = subject(terms(gist(wanted)))
    return _Stance(wants, subject(terms(gist("".join(refused)))) - wants)


def _contrary(one: _Stance, other: _Stance) -> bool:
    if _bans(one, other) or _bans(other, one):
        return True
    for group in ALTERNATIVE_TERMS:
        mine, theirs = one.wants & group, other.wants & group
        if mine and theirs and mine.isdisjoint(theirs):
            left, right = one.wants - group, other.wants - group
            return left <= right or right <= left or alike(left, right)
    return False


def _bans(one: _Stance, other: _Stance) -> bool:
    chosen = other.wants - one.wants
    return alike(one.bans, other.wants) or (bool(one.bans) and one.bans == chosen)
