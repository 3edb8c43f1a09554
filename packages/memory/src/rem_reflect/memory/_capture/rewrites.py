"""Retires or rewrites the entries that new facts contradict.

An entry of one clause is retired whole. One of several may still be partly true: a model says what remains, a
second question verifies that, and code carries over any clause that would be lost.
"""

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from rem_reflect import quotes, recall

from .._facts import TEXT_LIMIT, Entry
from .contradictions import Contradiction, can_be_untrue
from .model import BatchAnswers, Captured, Conversation, Fact, ask, derived_id, most_similar

_CLAUSE_END = re.compile(r"(?<=[.!?;]) +|(?<=[。；])|,? and |, but |\n")
_MAX_RESTATEMENTS = 8


class _Relation(Struct, frozen=True):
    supersedes: bool
    retires_anything: bool
    supersedes_everything: bool
    remains: str = ""
    retired_values: list[str] = []


class _Verification(Struct, frozen=True):
    faithful: bool
    retired_absent: bool
    all_facts_accounted: bool
    already_current: list[bool]


def retire_or_rewrite(
    captured: Captured, contradictions: Sequence[Contradiction], live: Sequence[Entry]
) -> Conversation[None]:
    compound = {f"u{n}": pair for n, pair in enumerate(contradictions, 1) if len(_clauses(pair[1].text)) > 1}
    whole = [pair for pair in contradictions if pair not in compound.values()]
    for fact, old in whole:
        fact.retires.append(old.id)
    restatements = {
        f"p{n}": restatement for n, restatement in enumerate(_restatements(whole, contradictions, live), 1)
    }
    questions: dict[str, dict[str, object]] = {
        "update": {
            key: {"older": old.text, "newer": fact.entry.text} for key, (fact, old) in compound.items()
        },
        "position": {
            key: {"retired": old.text, "row": row.text} for key, (_, old, row) in restatements.items()
        },
    }
    answers = yield from ask(questions, captured.doubts)
    for key, (fact, _, row) in restatements.items():
        if answers.read("position", key, bool):
            fact.retires.append(row.id)
    partial = {
        key: found for key, pair in compound.items() if (found := _proposed_rewrite(answers, key, *pair))
    }
    yield from _verify(captured, {f"v{key[1:]}": (*compound[key], found) for key, found in partial.items()})


def _clauses(text: str) -> list[str]:
    return [clause.strip() for clause in _CLAUSE_END.split(text) if clause.strip()]


def _restatements(
    whole: Sequence[Contradiction], contradictions: Sequence[Contradiction], live: Sequence[Entry]
) -> list[tuple[Fact, Entry, Entry]]:
    """Entries under other subjects that may repeat a retired preference, each as (fact, retired, entry)."""
    settled = {old.id for _, old in contradictions}
    rows = [
        each
        for each in live
        if can_be_untrue(each) and each.id not in settled and len(_clauses(each.text)) == 1
    ]
    return [
        (fact, old, row)
        for fact, old in whole
        if old.category == "profile"
        for row in most_similar(
            old.text, (each for each in rows if each.subject != old.subject), _MAX_RESTATEMENTS, least=1
        )
        if row.said_at < fact.entry.said_at
    ]


def _proposed_rewrite(answers: BatchAnswers, key: str, fact: Fact, old: Entry) -> _Relation | None:
    """The rewrite to verify, if any. It may use only words from the two entries.

    If nothing of `old` remains true, this makes `fact` retire it.
    """
    relation = answers.read("update", key, _Relation)
    if not (relation and relation.supersedes and relation.retires_anything):
        return None
    if relation.supersedes_everything:
        fact.retires.append(old.id)
        return None
    remains, values = quotes.one_line(relation.remains), relation.retired_values
    drops_retired_values = values and all(
        value.strip() and value in old.text and not _has_word(remains, value) for value in values
    )
    adds_no_new_words = set(recall.terms(remains)) <= set(recall.terms(f"{old.text} {fact.entry.text}"))
    if remains and drops_retired_values and adds_no_new_words and len(remains) <= TEXT_LIMIT:
        return replace(relation, remains=remains)
    answers.doubt("update")
    return None


def _verify(captured: Captured, rewrites: dict[str, tuple[Fact, Entry, _Relation]]) -> Conversation[None]:
    questions = {
        key: {"older": old.text, "newer": fact.entry.text, "clauses": _clauses(old.text)}
        | {"rewrite": found.remains, "retired_values": found.retired_values}
        for key, (fact, old, found) in rewrites.items()
    }
    answers = yield from ask({"verification": questions}, captured.doubts)
    rewritten = set()
    for key, (fact, old, found) in rewrites.items():
        check, clauses = answers.read("verification", key, _Verification), _clauses(old.text)
        if check and len(check.already_current) != len(clauses):
            answers.doubt("verification")
        # Two rewrites of one entry would each keep what the other retires.
        elif check and _passes(check) and old.id not in rewritten:
            rewritten.add(old.id)
            lost = (clause for clause, kept in zip(clauses, check.already_current, strict=True) if not kept)
            carried = [
                each for each in lost if not any(_has_word(each, value) for value in found.retired_values)
            ]
            text, new_id = " ".join([found.remains, *carried]), derived_id(fact.entry.id, old.id)
            rest = replace(old, id=new_id, text=text, standing="waiting", author=fact.entry.author)
            fact.rewrites.append((replace(rest, session=fact.entry.session), old.id))


def _passes(check: _Verification) -> bool:
    return check.faithful and check.retired_absent and check.all_facts_accounted


def _has_word(text: str, value: str) -> bool:
    """Whether the text has `value` as a whole word, so that `npm` is not found in `pnpm`."""
    return bool(re.search(rf"(?<![a-z0-9]){re.escape(value.casefold())}(?![a-z0-9])", text.casefold()))
