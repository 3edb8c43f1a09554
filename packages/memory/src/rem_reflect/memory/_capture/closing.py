"""Group closure: which entries about the same subject a new claim makes untrue."""

from collections.abc import Sequence

from .._facts import Entry
from .model import Asking, Captured, Fact, ask, nearest

_OF_THE_SUBJECT, _OTHERS = 16, 4
Clash = tuple[Fact, Entry]


def find_clashes(captured: Captured, live: Sequence[Entry]) -> Asking[list[Clash]]:
    """Each claim with an older entry that it contradicts. One that a newer entry contradicts is closed here."""
    offered = {
        f"c{number}": (fact, {f"row{n}": each for n, each in enumerate(found, 1)})
        for number, fact in enumerate(captured.facts, 1)
        if (found := _candidates(fact, captured, live))
    }
    questions = {
        key: {
            "claim": fact.entry.text,
            "said": fact.quote,
            "rows": {name: e.text for name, e in rows.items()},
        }
        for key, (fact, rows) in offered.items()
    }
    answers = yield from ask({"closure": questions}, captured.doubts)
    clashes = []
    for key, (fact, rows) in offered.items():
        names = answers.read("closure", key, list[str]) or []
        if len(set(names)) != len(names) or not rows.keys() >= set(names):
            answers.doubt("closure")
            continue
        fact.retired_by += [rows[name].id for name in names if rows[name].said_at > fact.entry.said_at]
        clashes += [(fact, rows[name]) for name in names if not fact.retired_by]
    return clashes


def can_be_untrue(entry: Entry) -> bool:
    """What happened stays true. What was remembered by hand has no subject, and may be a standing fact."""
    return entry.category in ("profile", "state") or (entry.category == "episodic" and not entry.subject)


def _candidates(fact: Fact, captured: Captured, live: Sequence[Entry]) -> list[Entry]:
    new = fact.entry
    if not (new.category in ("profile", "state") or (fact.ends_something and new.category == "episodic")):
        return []
    # Claims from one turn never close each other.
    earlier = (each.entry for each in captured.facts if each.turn.line < fact.turn.line)
    rows = list(filter(can_be_untrue, (*live, *earlier)))
    own = nearest(new.text, (each for each in rows if each.subject == new.subject), len(rows))
    own.sort(key=lambda each: not (new.attribute and each.attribute == new.attribute))
    by_hand = nearest(
        f"{new.text} {fact.quote}", (each for each in rows if not each.subject), _OTHERS, least=1
    )
    return [*own[:_OF_THE_SUBJECT], *by_hand]
