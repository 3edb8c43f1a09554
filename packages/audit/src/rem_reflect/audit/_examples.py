"""What to show of a break, and whether the owner seems to have asked for it."""

import re

from rem_reflect.checks import Check, Command, Edit, Event, Outcome, Patch, patch_edits
from rem_reflect.quotes import ends
from rem_reflect.redaction import redact

_QUOTE_LENGTH = 200
_SENTENCE_END = re.compile(r"[.!?;](?:\s|$)|\n")
_FORBIDS = re.compile(r"\b(?:never|not|no|dont|stop|avoid|without|why|instead of)\b|n['’]t\b")
_WORD = re.compile(r"\w+")
_UNSPOKEN = {"origin"}


def quote_of(outcome: Outcome, event: Event) -> str:
    """A redacted piece of the call: its command, the line that it added, or its path."""
    check = outcome.check
    if check.form == "never write":
        lines = redact(ends(_added(event))).splitlines()
        if line := next((each for each in lines if check.text in each), None):
            start = line.index(check.text) - _QUOTE_LENGTH // 2 if len(line) > _QUOTE_LENGTH else 0
            return line[max(start, 0) :][:_QUOTE_LENGTH].strip()
    if not isinstance(event, Command):
        return redact(outcome.subject)[:_QUOTE_LENGTH]
    line = redact(ends(event.line))
    if len(line) <= _QUOTE_LENGTH:
        return line
    marks = (" ".join(outcome.subject.split()[:words]) for words in (3, 2, 1))
    start = next((line.index(mark) for mark in marks if mark in line), 0)
    return line[start : start + _QUOTE_LENGTH]


def was_asked_for(outcome: Outcome, owner_said: str) -> bool:
    """Whether one of the owner's sentences names the forbidden thing, with no word that forbids it."""
    wanted = set(_WORD.findall(_forbidden(outcome.check, outcome.subject).lower())) - _UNSPOKEN
    return bool(wanted) and any(
        wanted <= set(_WORD.findall(sentence)) and not _FORBIDS.search(sentence)
        for sentence in _SENTENCE_END.split(owner_said.lower())
    )


def _forbidden(check: Check, subject: str) -> str:
    if check.form == "never run":
        program, _, rest = check.command.partition(" ")
        return f"{rest} {check.option.partition('|')[0]}".strip() or program
    return subject.rpartition("/")[2] if check.form == "never edit" else check.text


def _added(event: Event) -> str:
    if isinstance(event, Patch):
        return "\n".join(each.added or "" for each in patch_edits(event.text))
    if isinstance(event, Edit):
        return event.added or ""
    return event.line if isinstance(event, Command) else ""
