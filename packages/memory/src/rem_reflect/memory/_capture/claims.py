"""Asks for a session's claims, and keeps those whose quote is really in the session."""

import re
from collections.abc import Sequence
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rem_reflect import quotes

from .._facts import Category, Entry, plain
from .model import Ask, Captured, Conversation, Fact, Turn, ask_with_retry, derived_id

_MOST_CLAIMS, _LONGEST_CLAIM, _SHORTEST_QUOTE = 20, 400, 4
_IMPORTANCE = {"high": 0.9, "medium": 0.7, "low": 0.3}
_TASKS: dict[str, Category] = {"open": "task", "done": "done", "removed": "removed"}
_URL_CODE_OR_NUMBER = re.compile(r"https?://[^\s`]*[^\s`.,;)]|(?<=`)[^`\s][^`]*(?=`)|\d+")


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


def extract(turns: Sequence[Turn], blank: Entry, known: Sequence[Entry]) -> Conversation[Captured | None]:
    shown = [{"line": turn.line, "speaker": turn.speaker, "text": turn.text} for turn in turns]
    records = yield from ask_with_retry(Ask(["extraction"], {"turns": shown}), "claims")
    if not isinstance(records, list):
        return None
    captured, ids = Captured(), {each.id for each in known}
    for record in records[:_MOST_CLAIMS]:
        if (found := _verified_fact(record, turns, blank)) is None:
            captured.doubts["extraction"] += 1
        elif found.entry.id not in ids and not _is_already_captured(found, captured):
            ids.add(found.entry.id)
            if found.entry.standing == "parked":
                captured.parked.append(found.entry)
            else:
                captured.facts.append(found)
    captured.facts.sort(key=lambda fact: fact.turn.line)
    return captured


def exact_details(text: str) -> list[str]:
    """The addresses, code and numbers in the text, which no rewording changes."""
    return _URL_CODE_OR_NUMBER.findall(text)


def _is_already_captured(found: Fact, captured: Captured) -> bool:
    key = (found.entry.category, plain(found.entry.text))
    return any((fact.entry.category, plain(fact.entry.text)) == key for fact in captured.facts)


def _verified_fact(record: object, turns: Sequence[Turn], blank: Entry) -> Fact | None:
    """The record as a fact, or None if it is malformed or its quote is not in the turn that it cites."""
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
        or not 0 < len(text) <= _LONGEST_CLAIM
        or not text.isprintable()
    ):
        return None
    lasting: Category = "profile" if subject.casefold() in ("owner", "user", "agent") else "state"
    category = _TASKS.get(claim.todo or "") or (lasting if claim.kind == "standing" else "episodic")
    # An agent may repeat what a web page told it, so only the owner sets a lasting fact, or a task.
    speaker_may_say_it = turn.speaker == "owner" or category in ("episodic", "done")
    details_are_in_session = all(any(exact in each.text for each in turns) for exact in exact_details(text))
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
        standing="waiting" if claim.single and speaker_may_say_it and details_are_in_session else "parked",
    )
    phrase = claim.time_phrase if claim.time_phrase and claim.time_phrase in turn.text else ""
    return Fact(entry, turn, quote, claim.ends_something and turn.speaker == "owner", phrase)
