"""Atomic extraction: one claim to a record, each with words that stand in the session."""

import re
from collections.abc import Sequence
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rem_reflect import quotes

from .._facts import Category, Entry, plain
from .model import Ask, Asking, Captured, Fact, Turn, answered, derived_id

_MOST_CLAIMS, _LONGEST, _SHORTEST_QUOTE = 20, 400, 4
_IMPORTANCE = {"high": 0.9, "medium": 0.7, "low": 0.3}
_TASKS: dict[str, Category] = {"open": "task", "done": "done", "removed": "removed"}
_EXACT = re.compile(r"https?://[^\s`]*[^\s`.,;)]|(?<=`)[^`\s][^`]*(?=`)|\d+")


class _Claim(Struct, frozen=True):
    line: int
    quote: str
    text: str
    kind: Literal["standing", "occurrence"]
    subject: str = "owner"
    importance: Literal["high", "medium", "low"] = "medium"
    todo: Literal["open", "done", "removed", "none"] | None = None
    time_phrase: str | None = None
    ends_something: bool = False
    single: bool = True


def extract(turns: Sequence[Turn], blank: Entry, known: Sequence[Entry]) -> Asking[Captured | None]:
    shown = [{"line": turn.line, "speaker": turn.speaker, "text": turn.text} for turn in turns]
    records = yield from answered(Ask(["extraction"], {"turns": shown}), "claims")
    if not isinstance(records, list):
        return None
    captured, ids = Captured(), {each.id for each in known}
    for record in records[:_MOST_CLAIMS]:
        if (found := _checked(record, turns, blank)) is None:
            captured.doubts["extraction"] += 1
        elif found.entry.id not in ids and not _said_again(found, captured):
            ids.add(found.entry.id)
            if found.entry.standing == "parked":
                captured.parked.append(found.entry)
            else:
                captured.facts.append(found)
    captured.facts.sort(key=lambda fact: fact.turn.line)
    return captured


def is_repeat(entry: Entry, known: Sequence[Entry]) -> bool:
    """Saying again what has since been retired is news: the owner has changed back."""
    said_at = {each.id: each.said_at for each in known}
    same = (each for each in known if each.standing != "parked" and plain(each.text) == plain(entry.text))
    if entry.category in ("done", "removed"):
        return any(each.said_at == entry.said_at for each in same)
    return any(not each.successor or said_at.get(each.successor, 0) >= entry.said_at for each in same)


def _said_again(found: Fact, captured: Captured) -> bool:
    key = (found.entry.category, plain(found.entry.text))
    return any((fact.entry.category, plain(fact.entry.text)) == key for fact in captured.facts)


def _checked(record: object, turns: Sequence[Turn], blank: Entry) -> Fact | None:
    try:
        claim = msgspec.convert(record, _Claim)
    except msgspec.ValidationError:
        return None
    text, quote, subject = (
        quotes.one_line(claim.text),
        claim.quote.strip(),
        quotes.one_line(claim.subject)[:80],
    )
    turn = next((t for t in turns if t.line == claim.line and quotes.is_verbatim(quote, t.text)), None)
    if (
        turn is None
        or len(quote) < _SHORTEST_QUOTE
        or not 0 < len(text) <= _LONGEST
        or not text.isprintable()
    ):
        return None
    standing: Category = "profile" if subject.casefold() in ("owner", "user", "agent") else "state"
    category = _TASKS.get(claim.todo or "") or (standing if claim.kind == "standing" else "episodic")
    # An agent may repeat what a web page told it, so only the owner sets a fact that stands, or a task.
    is_owners = turn.speaker == "owner" or category in ("episodic", "done")
    is_founded = all(any(exact in each.text for each in turns) for exact in _EXACT.findall(text))
    key = derived_id(blank.author, blank.session, turn.line, category, plain(text))
    entry = replace(
        blank,
        id=key,
        fact=key,
        text=text,
        category=category,
        subject="owner" if subject.casefold() == "user" else subject,
        spelling=subject,
        importance=_IMPORTANCE[claim.importance],
        said_at=turn.at or blank.said_at,
        standing="waiting" if claim.single and is_owners and is_founded else "parked",
    )
    phrase = claim.time_phrase if claim.time_phrase and claim.time_phrase in turn.text else ""
    return Fact(entry, turn, quote, claim.ends_something and turn.speaker == "owner", phrase)
