"""Gathers the remarks that give one instruction. Indexes on terms keep this near linear."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations

from msgspec import Struct

from ._acts import different_acts
from ._lasting import RULE
from ._notice import Origin, Remark
from ._practices import Practice
from ._terms import ROUTINE_TERMS, terms

_LIGHT = terms("use repo project")
_CANDIDATES = 40


class Group(Struct, frozen=True):
    remarks: tuple[Remark, ...]
    core: tuple[str, ...] = ()
    """The terms that the remarks share."""
    practice: Practice | None = None


def sessions(remarks: Iterable[Remark]) -> int:
    return len({(remark.origin.agent, remark.origin.session) for remark in remarks})


def forbids(remark: Remark) -> bool:
    directive = remark.directive
    return directive is not None and directive.negative != (directive.verb == "avoid")


def is_manner(remark: Remark) -> bool:
    return remark.directive is not None and remark.directive.mood == "manner"


def one_verb(group: Group) -> bool:
    """Whether most of the remarks ask for the same act."""
    return 2 * max(Counter(remark.terms[0] for remark in group.remarks).values()) > len(group.remarks)


def subject(words: Iterable[str]) -> frozenset[str]:
    """Terms without those that any rule might hold."""
    return frozenset(words) - _LIGHT


def alike(one: frozenset[str], other: frozenset[str]) -> bool:
    shared = len(one & other)
    return shared > 0 and shared >= 0.6 * len(one | other)


def groups(remarks: Sequence[Remark]) -> list[Group]:
    """Each remark joins one group at most: a practice's, a stated rule's or a recurring phrase's."""
    practised: defaultdict[Practice, list[Remark]] = defaultdict(list)
    rest: list[Remark] = []
    for remark in remarks:
        if remark.practice and remark.lasting < RULE:
            practised[remark.practice].append(remark)
        else:
            rest.append(remark)
    ruled, rest = _by_rule(rest)
    # Where the owner has put a practice as a rule, those words are the lesson.
    for index, group in enumerate(ruled):
        if practice := group.remarks[0].practice:
            ruled[index] = Group((*group.remarks, *practised.pop(practice, ())), group.core)
    known = [Group(tuple(found), practice=practice) for practice, found in practised.items()]
    requests = _by_phrase([remark for remark in rest if not is_manner(remark)])
    manners = _by_phrase([remark for remark in rest if is_manner(remark)])
    return [*known, *ruled, *_one_reading([*requests, *manners])]


def _one_reading(found: Sequence[Group]) -> list[Group]:
    """Where a request and its manner both recur in the same prompts, keeps the one that explains more."""
    claimed: set[tuple[bool, Origin, int]] = set()
    kept: list[Group] = []
    for group in sorted(found, key=lambda one: (-sessions(one.remarks), not one_verb(one))):
        manner = is_manner(group.remarks[0])
        if 2 * sum((not manner, one.origin, one.line) in claimed for one in group.remarks) < len(
            group.remarks
        ):
            claimed.update((manner, one.origin, one.line) for one in group.remarks)
            kept.append(group)
    return kept


def _by_rule(remarks: Sequence[Remark]) -> tuple[list[Group], list[Remark]]:
    leaders: list[tuple[frozenset[str], list[Remark]]] = []
    index: defaultdict[tuple[bool, str], list[int]] = defaultdict(list)
    rest: list[Remark] = []
    for remark in sorted(remarks, key=lambda one: one.lasting < RULE):
        own, negative = subject(remark.terms), forbids(remark)
        wanted = [(negative, own)]
        if remark.remedy:
            wanted.append((False, subject(terms(remark.remedy.words))))
        home = next(
            (
                number
                for polarity, words in wanted
                for term in sorted(words)
                for number in index.get((polarity, term), ())[-_CANDIDATES:]
                if _repeats(words, leaders[number][0])
            ),
            None,
        )
        if home is not None:
            leaders[home][1].append(remark)
        elif remark.lasting >= RULE and own:
            members = [remark]
            for polarity, words in wanted:
                for term in words:
                    index[polarity, term].append(len(leaders))
                leaders.append((words, members))
        else:
            rest.append(remark)
    distinct = {id(members): members for _, members in leaders}.values()
    found = [Group(tuple(members), tuple(sorted(subject(members[0].terms)))) for members in distinct]
    return found, rest


def _repeats(words: frozenset[str], rule: frozenset[str]) -> bool:
    if different_acts(words, rule):
        return False
    shared = words & rule
    if alike(words, rule):
        return True
    contained = len(shared) == min(len(words), len(rule)) and len(words | rule) <= 2 * len(shared) + 1
    return contained and bool(shared - ROUTINE_TERMS)


def _by_phrase(remarks: Sequence[Remark]) -> list[Group]:
    counts = Counter(term for remark in remarks for term in remark.terms)
    index: defaultdict[tuple[bool, str, str], list[int]] = defaultdict(list)
    for number, remark in enumerate(remarks):
        negative = forbids(remark)
        for one, other in combinations(sorted(term for term in remark.terms if counts[term] > 1), 2):
            if negative or one not in ROUTINE_TERMS or other not in ROUTINE_TERMS:
                index[negative, one, other].append(number)
    reach = {pair: sessions(remarks[n] for n in found) for pair, found in index.items() if len(found) > 1}
    taken: set[int] = set()
    found: list[tuple[list[int], tuple[str, ...]]] = []
    homes: dict[tuple[bool, str], int] = {}
    for pair in sorted(reach, key=lambda pair: (-reach[pair], pair)):
        free = [number for number in index[pair] if number not in taken]
        if len(free) < 2 or not (settled := _settle(free, remarks)):
            continue
        members, core = settled
        taken.update(members)
        telling = [(pair[0], term) for term in core if term not in ROUTINE_TERMS]
        kin = (found[homes[mark]][0] for mark in telling if mark in homes)
        if (home := next((one for one in kin if _related(one, members, remarks)), None)) is not None:
            home += members
        else:
            homes.update(dict.fromkeys(telling, len(found)))
            found.append(settled)
    _adopt(found, homes, [number for number in range(len(remarks)) if number not in taken], remarks)
    return [Group(tuple(remarks[number] for number in sorted(members)), core) for members, core in found]


def _vocabulary(numbers: list[int], remarks: Sequence[Remark]) -> set[str]:
    return {term for number in numbers[:_CANDIDATES] for term in remarks[number].terms}


def _related(one: list[int], other: list[int], remarks: Sequence[Remark]) -> bool:
    mine, theirs = _vocabulary(one, remarks), _vocabulary(other, remarks)
    return len(mine & theirs) >= max(3, 0.5 * min(len(mine), len(theirs)))


def _adopt(
    found: list[tuple[list[int], tuple[str, ...]]],
    homes: dict[tuple[bool, str], int],
    strays: list[int],
    remarks: Sequence[Remark],
) -> None:
    """A looser wording joins a group if it has all its telling terms and little that is foreign to it."""
    vocabularies = [_vocabulary(members, remarks) for members, _ in found]
    for number in strays:
        own, negative = set(remarks[number].terms), forbids(remarks[number])
        for home in sorted({homes[negative, term] for term in own if (negative, term) in homes}):
            members, core = found[home]
            if own >= set(core) - ROUTINE_TERMS and len(own & vocabularies[home]) >= max(2, 0.5 * len(own)):
                members.append(number)
                break


def _settle(numbers: list[int], remarks: Sequence[Remark]) -> tuple[list[int], tuple[str, ...]] | None:
    """Keeps the remarks that are mostly made of what the group shares; two common nouns are not enough."""
    counts = Counter(term for number in numbers for term in remarks[number].terms)
    core = {term for term, count in counts.items() if count > 1 and count >= 0.5 * len(numbers)}
    members = [number for number in numbers if _fits(frozenset(remarks[number].terms), core)]
    if sessions(remarks[number] for number in members) < 2 or len(members) < 0.4 * len(numbers):
        return None
    return members, tuple(sorted(core))


def _fits(own: frozenset[str], core: set[str]) -> bool:
    shared, foreign = len(own & core), own - core
    # Routine words vary freely between two wordings of one instruction.
    distance = len(foreign) - 0.6 * len(foreign & ROUTINE_TERMS)
    return shared >= 0.6 * len(core) and distance <= 1.2 * shared
