"""Compares new claims with the known entries: which does a claim make untrue, and does it only repeat one?"""

from collections.abc import Sequence

from .._facts import Entry
from . import repeats
from .model import Captured, Conversation, Fact, ask, most_similar

_MAX_SAME_SUBJECT, _MAX_WITHOUT_SUBJECT = 16, 4
Contradiction = tuple[Fact, Entry]


def compare_with_known(
    captured: Captured, known: Sequence[Entry], live: Sequence[Entry]
) -> Conversation[list[Contradiction]]:
    """Pairs of a claim and an older entry that it contradicts.

    A claim that a newer entry contradicts is in no pair: its `retired_by` is set instead.
    A claim that only rewords an entry is taken out of `captured`.
    """
    offered = {
        f"c{number}": (fact, {f"row{n}": each for n, each in enumerate(found, 1)})
        for number, fact in enumerate(captured.facts, 1)
        if (found := _candidates(fact, captured, live))
    }
    alike = repeats.offer(captured, known)
    answers = yield from ask({"closure": _questions(offered), "repeat": _questions(alike)}, captured.doubts)
    contradictions = []
    for key, (fact, rows) in offered.items():
        names = answers.read("closure", key, list[str]) or []
        if len(set(names)) != len(names) or not rows.keys() >= set(names):
            answers.doubt("closure")
            continue
        fact.retired_by += [rows[name].id for name in names if rows[name].said_at > fact.entry.said_at]
        contradictions += [(fact, rows[name]) for name in names if not fact.retired_by]
    # A claim that retires something is news even if it was said before: the owner has changed back.
    retiring = {fact.entry.id for fact, _ in contradictions}
    dropped = {fact.entry.id for fact in repeats.reworded(alike, answers)} - retiring
    captured.facts = [fact for fact in captured.facts if fact.entry.id not in dropped]
    return [(fact, entry) for fact, entry in contradictions if entry.id not in dropped]


def _questions(offered: repeats.Offered) -> dict[str, object]:
    return {
        key: {
            "claim": fact.entry.text,
            "said": fact.quote,
            "rows": {name: e.text for name, e in rows.items()},
        }
        for key, (fact, rows) in offered.items()
    }


def can_be_untrue(entry: Entry) -> bool:
    """Whether a later fact can make the entry untrue.

    An event stays true. An entry written by hand has no subject, and may be an event or a lasting fact.
    """
    return entry.category in ("profile", "state") or (entry.category == "episodic" and not entry.subject)


def _candidates(fact: Fact, captured: Captured, live: Sequence[Entry]) -> list[Entry]:
    new = fact.entry
    if not (new.category in ("profile", "state") or (fact.ends_something and new.category == "episodic")):
        return []
    # Claims from one turn never retire each other.
    earlier = (each.entry for each in captured.facts if each.turn.line < fact.turn.line)
    rows = list(filter(can_be_untrue, (*live, *earlier)))
    same_subject = most_similar(new.text, (each for each in rows if each.subject == new.subject), len(rows))
    same_subject.sort(key=lambda each: not (new.attribute and each.attribute == new.attribute))
    by_hand = most_similar(
        f"{new.text} {fact.quote}", (each for each in rows if not each.subject), _MAX_WITHOUT_SUBJECT, least=1
    )
    return [*same_subject[:_MAX_SAME_SUBJECT], *by_hand]
