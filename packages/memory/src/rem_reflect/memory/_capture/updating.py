"""REM updates and retired positions.

An entry of one clause is retired whole. One of several may still be partly true: a model says what remains, a
second question verifies that, and code carries over any clause that would be lost.
"""

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from rem_reflect import quotes, recall

from .._facts import TEXT_LIMIT, Entry
from .closing import Clash, can_be_untrue
from .model import Answers, Asking, Captured, Fact, ask, derived_id, nearest

_CLAUSE_END = re.compile(r"(?<=[.!?;]) +|(?<=[。；])|,? and |, but |\n")
_ECHOES = 8


class _Relation(Struct, frozen=True):
    supersedes: bool
    retires_anything: bool
    supersedes_everything: bool
    remains: str = ""
    retired_values: list[str] = []


class _Verdict(Struct, frozen=True):
    faithful: bool
    retired_absent: bool
    all_facts_accounted: bool
    already_current: list[bool]


def update(captured: Captured, clashes: Sequence[Clash], live: Sequence[Entry]) -> Asking[None]:
    compound = {f"u{n}": clash for n, clash in enumerate(clashes, 1) if len(_clauses(clash[1].text)) > 1}
    whole = [clash for clash in clashes if clash not in compound.values()]
    for fact, old in whole:
        fact.retires.append(old.id)
    echoes = {f"p{n}": echo for n, echo in enumerate(_echoes(whole, clashes, live), 1)}
    questions: dict[str, dict[str, object]] = {
        "update": {
            key: {"older": old.text, "newer": fact.entry.text} for key, (fact, old) in compound.items()
        },
        "position": {key: {"retired": old.text, "row": row.text} for key, (_, old, row) in echoes.items()},
    }
    answers = yield from ask(questions, captured.doubts)
    for key, (fact, _, row) in echoes.items():
        if answers.read("position", key, bool):
            fact.retires.append(row.id)
    partial = {key: found for key, clash in compound.items() if (found := _relation(answers, key, *clash))}
    yield from _verify(captured, {f"v{key[1:]}": (*compound[key], found) for key, found in partial.items()})


def _clauses(text: str) -> list[str]:
    return [clause.strip() for clause in _CLAUSE_END.split(text) if clause.strip()]


def _echoes(
    whole: Sequence[Clash], clashes: Sequence[Clash], live: Sequence[Entry]
) -> list[tuple[Fact, Entry, Entry]]:
    """Entries filed elsewhere that may state a position which the owner has just left."""
    settled = {old.id for _, old in clashes}
    rows = [
        each
        for each in live
        if can_be_untrue(each) and each.id not in settled and len(_clauses(each.text)) == 1
    ]
    return [
        (fact, old, row)
        for fact, old in whole
        if old.category == "profile"
        for row in nearest(old.text, (each for each in rows if each.subject != old.subject), _ECHOES, least=1)
        if row.said_at < fact.entry.said_at
    ]


def _relation(answers: Answers, key: str, fact: Fact, old: Entry) -> _Relation | None:
    """A rewrite to verify. It may use only words that the two entries have."""
    relation = answers.read("update", key, _Relation)
    if not (relation and relation.supersedes and relation.retires_anything):
        return None
    if relation.supersedes_everything:
        fact.retires.append(old.id)
        return None
    remains, values = quotes.one_line(relation.remains), relation.retired_values
    is_gone = values and all(
        value.strip() and value in old.text and not _has(remains, value) for value in values
    )
    is_drawn = set(recall.terms(remains)) <= set(recall.terms(f"{old.text} {fact.entry.text}"))
    if remains and is_gone and is_drawn and len(remains) <= TEXT_LIMIT:
        return replace(relation, remains=remains)
    answers.doubt("update")
    return None


def _verify(captured: Captured, rewrites: dict[str, tuple[Fact, Entry, _Relation]]) -> Asking[None]:
    questions = {
        key: {"older": old.text, "newer": fact.entry.text, "clauses": _clauses(old.text)}
        | {"rewrite": found.remains, "retired_values": found.retired_values}
        for key, (fact, old, found) in rewrites.items()
    }
    answers = yield from ask({"verification": questions}, captured.doubts)
    rewritten = set()
    for key, (fact, old, found) in rewrites.items():
        verdict, clauses = answers.read("verification", key, _Verdict), _clauses(old.text)
        if verdict and len(verdict.already_current) != len(clauses):
            answers.doubt("verification")
        # Two rewrites of one entry would each keep what the other retires.
        elif verdict and _passes(verdict) and old.id not in rewritten:
            rewritten.add(old.id)
            lost = (clause for clause, kept in zip(clauses, verdict.already_current, strict=True) if not kept)
            carried = [each for each in lost if not any(_has(each, value) for value in found.retired_values)]
            text, new_id = " ".join([found.remains, *carried]), derived_id(fact.entry.id, old.id)
            rest = replace(old, id=new_id, text=text, standing="waiting", author=fact.entry.author)
            fact.rewrites.append((replace(rest, session=fact.entry.session), old.id))


def _passes(verdict: _Verdict) -> bool:
    return verdict.faithful and verdict.retired_absent and verdict.all_facts_accounted


def _has(text: str, value: str) -> bool:
    """As a word, so that `npm` is not found in `pnpm`."""
    return bool(re.search(rf"(?<![a-z0-9]){re.escape(value.casefold())}(?![a-z0-9])", text.casefold()))
