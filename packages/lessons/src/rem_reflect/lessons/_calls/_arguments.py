"""Lessons about tools other than the shell: an argument that was refused, and the one that then worked."""

import re
from collections.abc import Iterator, Sequence

from rem_reflect.lessons._calls._commands import is_identifier, listed
from rem_reflect.lessons._calls._complaints import headline, is_transient
from rem_reflect.lessons._calls._support import (
    Occurrence,
    by_sessions,
    cite,
    evidence,
    grouped,
    sessions,
    vote,
)
from rem_reflect.lessons._model import Call, Draft, Session, Signature, Source

_CALLS_AHEAD = 8
_NAME = re.compile(r"\w[\w.:/@-]{0,79}(?: [\w-]{1,20}){0,2}")
# The JSON may be cut short, so it is scanned and not parsed.
_KEY = re.compile(r'[{,] ?"([\w-]{1,40})": ?(?:"([^"\\]{0,80})"|(true|false|-?\d{1,20})\b)?')
_REFUSAL = re.compile(
    r"(?i)validation (?:error|failed)|not found|is required|missing required|must be"
    r"|(?:invalid|unknown|unexpected) (?:param|arg|input|value|enum|type|skill|agent|tool|field)[a-z]{0,7}"
)


class Correction(Occurrence, frozen=True, gc=False):
    tool: str
    argument: str
    old: str | None
    new: str
    """Empty when the value was too long to be a name."""
    instead_of: str
    """The argument that was dropped when this one was added."""
    phrase: str


def notice_corrections(session: Session, index: int) -> list[Correction]:
    call = session.calls[index]
    refusal = _REFUSAL.search(call.output[:300])
    if refusal is None or is_transient(call.output[:100]):
        return []
    old = _scalars(call)
    retries = [
        _scalars(later)
        for later in session.calls[index + 1 : index + 1 + _CALLS_AHEAD]
        if later.tool == call.tool and later.outcome == "ok"
    ]
    if not retries or old in retries:
        return []
    new = max(
        retries, key=lambda retry: sum(retry.get(key, "").endswith(old[key]) for key in old if old[key])
    )
    whole = call.arguments.endswith("}")
    changed = [key for key, value in new.items() if (old[key] != value if key in old else whole)]
    changed = [
        key for key in changed if key in call.output or (old.get(key) or "\0") in call.output
    ] or changed
    dropped = [key for key in old if key not in new]
    cited = cite(session, call, headline(call.output))
    return [
        Correction(
            *cited,
            call.tool,
            key,
            old.get(key),
            new[key],
            dropped[0] if dropped and key not in old else "",
            refusal[0],
        )
        for key in changed
        if len(changed) <= 2
    ]


def _scalars(call: Call) -> dict[str, str]:
    return {found[1]: found[2] or found[3] or "" for found in _KEY.finditer(call.arguments)}


def argument_lessons(corrections: Sequence[Correction]) -> Iterator[Draft]:
    groups = grouped(corrections, lambda each: (each.tool, each.argument)).values()
    explained: set[object] = set()
    for group in sorted(groups, key=sessions, reverse=True):
        if not explained.issuperset(evidence(group)) and (lesson := _lesson(group)):
            explained.update(lesson.evidence)
            yield lesson


def _lesson(group: Sequence[Correction]) -> Draft | None:
    last = group[-1]
    tool, argument = last.tool, last.argument
    name = tool.removeprefix("mcp__").replace("__", " ")
    prefixed = [each for each in group if _is_name(each.new) and each.new.endswith(f":{each.old}")]
    renamed = [each for each in group if each.instead_of]
    value, agreeing = vote(group, lambda each: [each.new] if _is_name(each.new) else [])
    if prefixed:
        seen, last = prefixed, prefixed[-1]
        advice = (
            f"Give `{name}` the full name in `{argument}`, with its prefix: `{last.new}`, not `{last.old}`."
        )
        fix, confidence = last.new, by_sessions(sessions(seen), 0.0, 0.7, 0.85)
    elif renamed:
        seen = renamed
        advice = f"`{name}` takes `{argument}`, not `{renamed[-1].instead_of}`."
        fix, confidence = argument, by_sessions(sessions(seen), 0.0, 0.75, 0.88)
    elif value is not None and agreeing > 1 and not _names_one_record(last):
        seen = [each for each in group if each.new == value]
        wrong = listed(each.old for each in seen if each.old and _is_name(each.old))
        condition = f"With {wrong}" if wrong else "Without that"
        advice = (
            f'Call `{name}` with `{argument}` set to `{value}`. {condition} it fails with "{last.phrase}".'
        )
        fix, confidence = value, by_sessions(agreeing, 0.0, 0.75, 0.9)
    elif seen := [each for each in group if each.old is None]:
        advice = (
            f'Always give `{name}` its `{argument}` argument. Without it the call fails with "{last.phrase}".'
        )
        fix, confidence = argument, by_sessions(sessions(seen), 0.0, 0.6, 0.8)
    else:
        return None
    signature = Signature(
        f"argument:{tool}:{argument}", tool, error=seen[-1].phrase, path=seen[-1].old or "", fix=fix
    )
    source: Source = "wrong-guess" if prefixed else "command-fix"
    return Draft(source, signature, f"calling {name}", advice, evidence(seen), confidence)


def _names_one_record(correction: Correction) -> bool:
    return correction.argument.lower() in ("id", "number", "key") and correction.phrase.lower() == "not found"


def _is_name(value: str) -> bool:
    """Short, and not an id, a path or prose."""
    return _NAME.fullmatch(value) is not None and not is_identifier(value)
