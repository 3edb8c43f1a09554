"""Decides which groups of remarks are lessons, and words them."""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from msgspec.structs import replace

from .._model import Draft, Signature, Source
from ._acts import acts, different_acts
from ._groups import Group, forbids, groups, one_verb, sessions, subject
from ._lasting import RULE, particular
from ._notice import Noticed, Origin, Prompt, Remark, remarks_in
from ._practices import PRACTICES, Practice
from ._reversals import without_reversed
from ._templates import templated
from ._terms import ARTEFACT_TERMS, CJK, GENERAL_TERMS, ROUTINE_TERMS, ordered_terms, terms
from ._typed import typed_sentences
from ._wording import advice, bypasses_a_control, trigger

_FLOOR = 0.4
_REPEATS = 3
"""In how many sessions an instruction that is not put as a rule must be given."""
_BUILDING = terms("add change remove")
_FILE = re.compile(r"/[\w-]{1,60}\.(?!md\b)[a-z]{1,4}\b")


def draft(noticed: Sequence[Noticed]) -> list[Draft]:
    """Lessons from what the owner said in one project's sessions."""
    forms = templated(noticed)
    prompts = [
        prompt
        for session in noticed
        for prompt in session
        if not prompt.origin.automated and prompt.request not in forms
    ]
    remarks = [remark for prompt in prompts for remark in remarks_in(prompt)]
    spoken = {prompt.request for prompt in prompts} | {remark.quote for remark in remarks}
    usage = Counter(term for sentence in spoken for term in ordered_terms(sentence))
    found = [one for group in groups(remarks) if (one := _draft(group, usage))]
    kept = {one.signature.key: one for one in reversed(_joined(found, prompts))}
    return sorted(without_reversed(list(kept.values())), key=lambda one: (-one.confidence, one.signature.key))


def restates(text: str, signature: Signature) -> bool:
    """Whether a prompt gives the instruction of the lesson with this signature again."""
    kind, _, name = signature.key.partition(":")
    if kind not in ("practice", "do", "dont") or not (sentences := typed_sentences(text)):
        return False
    origin = Origin("", "", "", automated=False)
    remarks = remarks_in(Prompt(origin, 0, 0.0, tuple(sentences)))
    # A stored lesson may name a practice that is not in the list. Its terms then decide.
    if kind == "practice" and any(practice.name == name for practice in PRACTICES):
        return any(remark.practice and remark.practice.name == name for remark in remarks)
    wanted = subject(signature.terms)
    said = (
        subject(remark.terms)
        for remark in remarks
        if kind == "practice" or forbids(remark) == (kind == "dont")
    )
    return any(_covers(words, wanted) and not different_acts(words, wanted) for words in said)


def _covers(words: frozenset[str], wanted: frozenset[str]) -> bool:
    telling = wanted - ROUTINE_TERMS
    shared = len(words & wanted)
    return shared >= max(min(2, len(wanted)), 1, 0.7 * min(len(words), len(wanted))) and len(
        words & telling
    ) >= 0.6 * len(telling)


def _draft(group: Group, usage: Counter[str]) -> Draft | None:
    remarks = group.remarks
    stated = max(remark.lasting for remark in remarks)
    if stated >= RULE:
        confidence = stated + (0.95 - stated) * (1 - 0.6 ** (sessions(remarks) - 1))
    elif group.practice:
        confidence = _practice_confidence(remarks, group.practice)
    else:
        confidence = _phrase_confidence(group) * _distinctness(group, usage)
    if confidence < _FLOOR:
        return None
    worded = _word_practice(remarks, group.practice) if group.practice else _word(group)
    if worded is None:
        return None
    signature, when, what = worded
    if bypasses_a_control(what):
        return None
    lines = {(remark.origin, remark.line): remark for remark in reversed(remarks)}
    evidence = sorted((remark.evidence() for remark in lines.values()), key=lambda one: (one.at, one.line))
    repeated_practice = remarks[0].practice is not None and sessions(remarks) >= _REPEATS
    source: Source = "owner-rule" if stated >= RULE and not repeated_practice else "repeated-instruction"
    return Draft(source, signature, when, what, tuple(evidence), round(confidence, 2))


def _practice_confidence(remarks: Sequence[Remark], practice: Practice) -> float:
    """What starts a session or picks out a file is a task; only the rest shows an omission."""
    count = sessions(
        one
        for one in remarks
        if not one.opening and (one.rider or one.correcting or not _FILE.search(one.quote))
    )
    # Advice that names nothing of the project's needs one session more.
    needed = _REPEATS if practice.names else _REPEATS + 1
    return practice.confidence if count >= needed else 0.0


def _phrase_confidence(group: Group) -> float:
    remarks, core = group.remarks, frozenset(group.core)
    count = sessions(remark for remark in remarks if not remark.opening)
    if count < _REPEATS:
        return 0.0
    # A request that sessions begin with is routine work, however often it also comes later.
    if sessions(remark for remark in remarks if remark.opening) >= 0.5 * sessions(remarks):
        return 0.0
    shared = Counter(term for remark in remarks for term in remark.terms)
    convention = any(2 * shared[term] >= len(remarks) for term in ARTEFACT_TERMS)
    if not convention and not one_verb(group) and len(core - ROUTINE_TERMS) < 2:
        return 0.0
    signs = min(1.0, sum(map(_unprompted, remarks)) / len(remarks) + 0.45 * convention)
    if not convention and signs < 0.6 and remarks[0].terms[0] in _BUILDING:
        # Work on one feature spans sessions and repeats its nouns.
        signs /= 2
    fit = sum(sum(shared[term] > 1 for term in one.terms) / len(one.terms) for one in remarks) / len(remarks)
    support = 0.85 if count == _REPEATS else 1.0
    return min(0.85, support * (0.15 + 0.8 * signs) * min(1.0, 0.25 + fit))


def _distinctness(group: Group, usage: Counter[str]) -> float:
    """Low for a phrase of the project's own nouns, which turn up in all kinds of sentences."""
    shared = Counter(term for remark in group.remarks for term in remark.terms)
    telling = [term for term in shared if shared[term] > 1 and term not in ROUTINE_TERMS] or group.core
    return min(1.0, 3 * max(shared[term] / max(usage[term], 1) for term in telling))


def _unprompted(remark: Remark) -> float:
    """How strongly its form and place suggest that the owner should not have had to say it."""
    if remark.opening or remark.directive is None:
        return 0.0
    directive = remark.directive
    signs = (
        0.5 * remark.rider
        + 0.4 * remark.afterwards
        + 0.3 * remark.correcting
        + 0.4 * directive.negative
        + 0.6 * (directive.mood in ("reminder", "habit"))
        + 0.3
        * bool(
            re.search(r"\b(?:too|as well|also|again|first|instead|directly|each|every)\b", directive.clause)
        )
    )
    return min(1.0, signs)


def _word(group: Group) -> tuple[Signature, str, str] | None:
    core = frozenset(group.core)
    counts = Counter(term for remark in group.remarks for term in remark.terms)

    def clarity(remark: Remark) -> tuple[float, float]:
        own = set(remark.terms)
        stray = sum(counts[term] == 1 for term in own - core - ROUTINE_TERMS)
        rule = remark.lasting + 0.2 * bool(remark.remedy) if remark.lasting >= RULE else 0.0
        recurring = sum(counts[term] > 1 for term in own - core)
        return rule, len(own & core) + 0.5 * recurring - stray - 0.1 * len(own)

    for remark in sorted(group.remarks, key=lambda one: (clarity(one), one.at), reverse=True):
        directive, is_rule = remark.directive, remark.lasting >= RULE
        if directive is None or not (what := advice(directive, reason=is_rule or directive.negative)):
            continue
        if not is_rule and (len(terms(what) & core) < 0.6 * len(core) or _differs(what, core, counts)):
            continue
        if not is_rule and _says_nothing(what):
            continue
        if remark.remedy:
            what += " " + advice(remark.remedy)
        afterwards = not is_rule and 2 * sum(one.afterwards for one in group.remarks) > len(group.remarks)
        shared = tuple(sorted(term for term in subject(remark.terms) if is_rule or counts[term] > 1))
        return _signature(remark, group, shared), trigger(directive, afterwards=afterwards), what
    return None


def _says_nothing(wording: str) -> bool:
    """Whether it is too general to change what an agent does, as "Add unit tests." is."""
    words = terms(wording)
    return words <= GENERAL_TERMS and (words <= ROUTINE_TERMS or words.isdisjoint(ARTEFACT_TERMS))


def _differs(wording: str, core: frozenset[str], counts: Counter[str]) -> bool:
    """Whether a wording carries its own task's details, which would mislead in the next."""
    rare = {term for term in terms(wording) - core if counts[term] < max(2, max(counts.values()) / 4)}
    stray = rare - GENERAL_TERMS
    if CJK.search(wording):
        names = [terms(name) for name in re.findall(r"[!-~]{2,}", wording)]
        return len(stray) > 3 or any(not name or name & rare for name in names)
    return len(stray) > 1 or '"' in wording or (bool(stray) and particular(wording))


def _signature(remark: Remark, group: Group, shared: tuple[str, ...]) -> Signature:
    # Verbs and routine words come and go with the wording; the rest names the instruction.
    telling = [term for term in group.core if term not in ROUTINE_TERMS] or list(group.core)
    name = "+".join(
        telling if len(telling) > 1 else [term for term in group.core if term != "add"] or telling
    )
    # Two rules about one thing differ by their acts, which follow an "@" if the name leaves them out.
    if remark.lasting >= RULE and (unnamed := acts(group.core) - acts(name.split("+"))):
        name += "@" + "+".join(sorted(unnamed))
    return Signature(f"{'dont' if forbids(remark) else 'do'}:{name}", terms=shared)


def _word_practice(remarks: Sequence[Remark], practice: Practice) -> tuple[Signature, str, str] | None:
    what = practice.advice
    if practice.names:
        named = Counter(
            name for remark in remarks for name in dict.fromkeys(practice.names.findall(remark.quote))
        )
        if not (own := [f"`{name}`" for name, count in named.most_common(2) if count > 1]):
            return None
        what = what.format(" and ".join(own))
    return Signature(f"practice:{practice.name}", terms=tuple(sorted(terms(what)))), practice.trigger, what


def _joined(drafts: Sequence[Draft], prompts: Sequence[Prompt]) -> list[Draft]:
    """The drafts, with repeated instructions that are mostly given together made into one."""
    sentences = {(one.origin.session, one.line): [text for _, text in one.sentences] for one in prompts}
    sets: list[list[Draft]] = []
    for one in sorted(drafts, key=lambda one: -len(one.evidence)):
        if home := next((members for members in sets if _given_together(members[0], one)), None):
            home.append(one)
        else:
            sets.append([one])

    def place(one: Draft) -> float:
        """How far into its prompts the instruction stands, on average."""
        return fmean(sentences[each.session, each.line].index(each.quote) for each in one.evidence)

    return [
        replace(members[0], advice=" ".join(one.advice for one in sorted(members, key=place)))
        for members in sets
    ]


def _given_together(one: Draft, other: Draft) -> bool:
    if any(
        each.source == "owner-rule" or each.signature.key.startswith("practice:") for each in (one, other)
    ):
        return False
    mine, theirs = ({(each.session, each.line) for each in side.evidence} for side in (one, other))
    return len(mine & theirs) >= 0.6 * max(len(mine), len(theirs))
