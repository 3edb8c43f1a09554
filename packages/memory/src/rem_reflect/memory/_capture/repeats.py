"""Drops the claims that a known entry already makes, in the same words or in others."""

from collections.abc import Sequence

from .._facts import Entry, plain
from .claims import exact_details
from .model import BatchAnswers, Captured, Fact, most_similar

_MOST_OFFERED = 8
Offered = dict[str, tuple[Fact, dict[str, Entry]]]
"""By question: a claim, and the entries that it is compared with, by the names that the model sees."""


def is_word_for_word(entry: Entry, known: Sequence[Entry]) -> bool:
    """Whether a known entry already says this in the same words."""
    same = [each for each in known if each.standing != "parked" and plain(each.text) == plain(entry.text)]
    if entry.category in ("done", "removed"):
        return any(each.said_at == entry.said_at for each in same)
    return bool(_not_yet_retired(same, entry.said_at, known))


def offer(captured: Captured, known: Sequence[Entry]) -> Offered:
    """Each claim that may be a rewording, with the entries that it may repeat. Tasks have their own question."""
    return {
        f"r{number}": (fact, {f"row{n}": each for n, each in enumerate(found, 1)})
        for number, fact in enumerate(captured.facts, 1)
        if not fact.entry.is_about_a_task and (found := _candidates(fact, captured, known))
    }


def reworded(offered: Offered, answers: BatchAnswers) -> list[Fact]:
    """The claims for which the model named an entry that it was offered."""
    found = []
    for key, (fact, rows) in offered.items():
        name = answers.read("repeat", key, object)
        if isinstance(name, str) and name in rows:
            found.append(fact)
        elif name is not None:
            answers.doubt("repeat")
    return found


def _candidates(fact: Fact, captured: Captured, known: Sequence[Entry]) -> list[Entry]:
    """The entries most like the claim. One that lacks a figure, address or command of the claim says less."""
    new = fact.entry
    earlier = [each.entry for each in captured.facts if each.turn.line < fact.turn.line]
    rows = [
        each
        for each in _not_yet_retired([*known, *earlier], new.said_at, known)
        if each.standing != "parked"
        and not each.is_about_a_task
        and all(detail in each.text for detail in exact_details(new.text))
    ]
    same_subject = [each for each in rows if each.subject == new.subject]
    others = [each for each in rows if each.subject != new.subject]
    return [
        *most_similar(new.text, same_subject, _MOST_OFFERED),
        *most_similar(new.text, others, _MOST_OFFERED, least=2),
    ]


def _not_yet_retired(entries: Sequence[Entry], at: float, known: Sequence[Entry]) -> list[Entry]:
    """The entries that still held at that time. Repeating a retired one is news: the owner has changed back."""
    said_at = {each.id: each.said_at for each in known}
    return [each for each in entries if not each.successor or said_at.get(each.successor, 0) >= at]
