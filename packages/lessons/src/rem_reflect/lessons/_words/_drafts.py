"""Decides which groups of remarks are lessons, and words them."""

import re
from collections import Counter
from collections.abc import Sequence

from .._model import Draft, Signature, Source
from ._directives import Directive
from ._groups import Group, alike, forbids, groups, is_manner, one_verb, sessions, subject
from ._lasting import RULE, particular
from ._notice import Noticed, Origin, Prompt, Remark, remarks_in, rules_in
from ._practices import CHECKS, Practice
from ._reversals import without_reversed
from ._templates import templated
from ._terms import ARTEFACT_TERMS, CJK, GENERAL_TERMS, ROUTINE_TERMS, ordered_terms, terms
from ._typed import typed_sentences
from ._wording import ANYWHERE, advice, stands_alone, trigger

_FLOOR = 0.3
_OUTRIGHT = 0.7
_AUTOMATED_CEILING = 0.35
_BUILDING = terms("add change remove")
_FILE = re.compile(r"/[\w-]{1,60}\.(?!md\b)[a-z]{1,4}\b")
_COMMAND = re.compile(
    r"`([^`\n]{3,50})`|\b((?:make|just|cargo|go|mix|rake|tox|nox|gradle|mvn|dotnet|npm|pnpm|yarn|bun"
    r"|\w+(?= run ))"
    r"(?: run)? (?:test|lint|check|build|fmt|format|verify|typecheck|clippy|vet|ci)(?::[\w-]+)?)\b"
)
_CHECK_NAMES = (
    ("the formatter", re.compile(r"\b(?:fmt|format)")),
    ("the linter", re.compile(r"\b(?:lint|clippy)")),
    ("the type checker", re.compile(r"\b(?:type ?(?:check|error)|mypy|tsc)")),
    ("the build", re.compile(r"\bbuild")),
    ("the tests", re.compile(r"\b(?:test|spec)")),
)


def draft(noticed: Sequence[Noticed]) -> list[Draft]:
    """Lessons from what the owner said in one project's sessions."""
    forms = templated(noticed)
    prompts = [prompt for session in noticed for prompt in session]
    remarks = [
        remark
        for prompt in prompts
        for remark in (rules_in if prompt.origin.automated or prompt.request in forms else remarks_in)(prompt)
    ]
    spoken = {prompt.request for prompt in prompts} | {remark.quote for remark in remarks}
    usage = Counter(term for sentence in spoken - forms for term in ordered_terms(sentence))
    found = (_draft(group, usage) for group in groups(remarks))
    kept = {one.signature.key: one for one in reversed([one for one in found if one])}
    return sorted(without_reversed(list(kept.values())), key=lambda one: (-one.confidence, one.signature.key))


def restates(text: str, signature: Signature) -> bool:
    """Whether a prompt gives the instruction of the lesson with this signature again."""
    kind, _, name = signature.key.partition(":")
    if kind not in ("practice", "do", "dont") or not (sentences := typed_sentences(text)):
        return False
    origin = Origin("", "", "", automated=False)
    remarks = remarks_in(Prompt(origin, 0, 0.0, tuple(sentences)))
    if kind == "practice":
        return any(remark.practice and remark.practice.name == name for remark in remarks)
    wanted = subject(signature.terms)
    said = (subject(remark.terms) for remark in remarks if forbids(remark) == (kind == "dont"))
    return any(_covers(words, wanted) for words in said)


def _covers(words: frozenset[str], wanted: frozenset[str]) -> bool:
    telling = wanted - ROUTINE_TERMS
    shared = len(words & wanted)
    return shared >= max(min(2, len(wanted)), 1, 0.7 * min(len(words), len(wanted))) and len(
        words & telling
    ) >= 0.6 * len(telling)


def _draft(group: Group, usage: Counter[str]) -> Draft | None:
    remarks = group.remarks
    stated = max(remark.lasting for remark in remarks)
    count = sessions(remark for remark in remarks if not remark.origin.automated)
    if stated >= RULE:
        confidence = stated + (0.95 - stated) * (1 - 0.6 ** max(count - 1, 0))
    elif group.practice:
        confidence = _practice_confidence(remarks, group.practice)
    else:
        confidence = _phrase_confidence(group) * _distinctness(group, usage)
    if count == 0:
        confidence = min(confidence, _AUTOMATED_CEILING)
    if confidence < _FLOOR:
        return None
    worded = _word_practice(remarks, group.practice) if group.practice else _word(group)
    if worded is None:
        return None
    signature, when, what = worded
    if when == ANYWHERE and len(subject(terms(what))) < 2 and stated < _OUTRIGHT:
        # One word with no occasion leaves a later reader guessing.
        confidence *= 0.7
        if confidence < _FLOOR and count:
            return None
    lines = {(remark.origin, remark.line): remark for remark in reversed(remarks)}
    evidence = sorted((remark.evidence() for remark in lines.values()), key=lambda one: (one.at, one.line))
    source: Source = (
        "owner-rule" if stated >= RULE and (count < 3 or not group.practice) else "repeated-instruction"
    )
    return Draft(source, signature, when, what, tuple(evidence), round(max(confidence, _FLOOR), 2))


def _practice_confidence(remarks: Sequence[Remark], practice: Practice) -> float:
    """What starts a session or picks out a file is a task; only the rest shows an omission."""
    count = sessions(
        one
        for one in remarks
        if not one.opening and (one.rider or one.correcting or not _FILE.search(one.quote))
    )
    return practice.confidence * {0: 0.0, 1: 0.0, 2: 0.6, 3: 0.8, 4: 0.9}.get(count, 1.0)


def _phrase_confidence(group: Group) -> float:
    remarks, core = group.remarks, frozenset(group.core)
    count = sessions(remark for remark in remarks if not remark.opening)
    if count < 2 + is_manner(remarks[0]):
        return 0.0
    # A request that sessions begin with is routine work, however often it also comes later.
    if sessions(remark for remark in remarks if remark.opening) > 0.3 * sessions(remarks):
        return 0.0
    shared = Counter(term for remark in remarks for term in remark.terms)
    convention = any(2 * shared[term] >= len(remarks) for term in ARTEFACT_TERMS)
    if not convention and not one_verb(group) and len(core - ROUTINE_TERMS) < 2:
        return 0.0
    if count < 3 and any(particular(remark.quote) for remark in remarks):
        return 0.0
    signs = min(1.0, sum(map(_unprompted, remarks)) / len(remarks) + 0.45 * convention)
    if not convention and signs < 0.6 and remarks[0].terms[0] in _BUILDING:
        # Work on one feature spans sessions and repeats its nouns.
        signs /= 2
    fit = sum(sum(shared[term] > 1 for term in one.terms) / len(one.terms) for one in remarks) / len(remarks)
    support = {2: 0.55, 3: 0.85}.get(count, 1.0)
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
        if remark.remedy:
            what += " " + advice(remark.remedy)
        afterwards = not is_rule and 2 * sum(one.afterwards for one in group.remarks) > len(group.remarks)
        shared = tuple(sorted(term for term in subject(remark.terms) if is_rule or counts[term] > 1))
        return _signature(remark, group, shared), trigger(directive, afterwards=afterwards), what
    return None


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
    return Signature(f"{'dont' if forbids(remark) else 'do'}:{name}", terms=shared)


def _word_practice(remarks: Sequence[Remark], practice: Practice) -> tuple[Signature, str, str]:
    counts = Counter(term for remark in remarks for term in remark.terms)
    scored = {
        (remark.lasting >= RULE, sum(min(counts[term], 3) for term in terms(wording)), wording)
        for remark in remarks
        if remark.directive and (wording := _general_wording(remark, remark.directive, practice))
    }
    (is_rule, _, what), *others = sorted(scored, reverse=True) or [(False, 0, practice.gloss)]
    if practice is CHECKS and not is_rule and what.isascii():
        what = _checks_advice(remarks)
    elif len(terms(what)) < 3 and not is_rule and what.isascii():
        what = practice.gloss
    elif len(terms(what)) < 3:
        what = " ".join(
            [what, *[other for _, _, other in others if not alike(terms(what), terms(other))][:1]]
        )
    return Signature(f"practice:{practice.name}", terms=tuple(sorted(terms(what)))), practice.trigger, what


def _general_wording(remark: Remark, directive: Directive, practice: Practice) -> str:
    if remark.lasting >= RULE:
        return " ".join(advice(one) for one in (directive, remark.remedy) if one)
    if CJK.search(directive.words):
        clauses = (clause for clause in re.split("[，、,]", directive.words) if practice.cue.search(clause))
        return next((one.strip() for one in clauses if stands_alone(one) and not re.search("[a-z]", one)), "")
    wording = advice(directive, reason=False)
    general = directive.verb in practice.verbs and terms(wording) <= GENERAL_TERMS
    agrees = forbids(remark) == practice.forbids or directive.verb in ("avoid", "duplicate", "remove")
    return wording if general and agrees and practice.cue.search(wording.lower()) else ""


def _checks_advice(remarks: Sequence[Remark]) -> str:
    """Names the checks that the owner found failing, by the owner's command where one recurs."""
    typed = Counter(match[1] or match[2] for remark in remarks for match in _COMMAND.finditer(remark.quote))
    commands = [
        command
        for command, count in typed.most_common(2)
        if count > 1 and any(pattern.search(command) for _, pattern in _CHECK_NAMES)
    ]
    names = [
        name
        for name, pattern in _CHECK_NAMES
        if sum(bool(pattern.search(remark.quote.lower())) for remark in remarks) >= max(1, len(remarks) / 8)
        and not any(map(pattern.search, commands))
    ]
    *others, last = [*names, *(f"`{command}`" for command in commands)] or ["the project's checks"]
    listed = f"{', '.join(others)} and {last}" if others else last
    return f"Run {listed} and fix what fails before you report the work as done."
