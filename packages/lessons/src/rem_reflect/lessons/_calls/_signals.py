"""Sorts a session's failed calls into signals, and turns a project's signals into drafts."""

import sys
from collections.abc import Sequence
from typing import TypeVar

from msgspec import Struct

from rem_reflect.lessons._calls._arguments import Correction, argument_lessons, notice_corrections
from rem_reflect.lessons._calls._blocks import Block, block_lessons, notice_blocks
from rem_reflect.lessons._calls._complaints import Complaint, diagnose, headline, missing_program
from rem_reflect.lessons._calls._endpoints import endpoint_lessons
from rem_reflect.lessons._calls._git_refusals import (
    IgnoredPath,
    RefusedPush,
    ignored_path_lessons,
    notice_git_refusal,
    push_lessons,
)
from rem_reflect.lessons._calls._guesses import guess_lessons
from rem_reflect.lessons._calls._habits import Habit, habit_lessons, is_stale_cd
from rem_reflect.lessons._calls._options import option_lessons
from rem_reflect.lessons._calls._paths import Miss, notice_found, notice_shell_miss, notice_tool_miss
from rem_reflect.lessons._calls._retries import Failure, notice_failure, retry_lessons
from rem_reflect.lessons._calls._safeguards import ways_around
from rem_reflect.lessons._calls._slips import Slip, notice_slip, notice_wrapped
from rem_reflect.lessons._calls._successes import Successes, notice_successes
from rem_reflect.lessons._calls._support import Occurrence, cite
from rem_reflect.lessons._calls._swaps import swap_lessons
from rem_reflect.lessons._model import Call, Draft, Session
from rem_reflect.lessons._own_text import without_audits
from rem_reflect.shell import split

_Kind = TypeVar("_Kind", bound=Occurrence)

_OUR_GUARD = "[rem-reflect]"
_LEAST_CONFIDENCE = 0.5


class Noticed(Struct, frozen=True, gc=False):
    """All that drafting needs of one session's calls."""

    occurrences: tuple[Occurrence, ...]
    successes: Successes
    opened: tuple[str, ...]
    """The files that were read or edited."""
    edited: tuple[str, ...]
    tools: tuple[str, ...]
    """The tools that worked."""
    ended: float


def notice(session: Session) -> Noticed:
    """The signals in one session's calls. Only calls that went wrong, and the few after each, are parsed."""
    occurrences: list[Occurrence] = []
    for index, call in enumerate(session.calls):
        if call.output and _OUR_GUARD not in call.output and without_audits(call.output) == call.output:
            occurrences += filter(None, _occurrences(session, index))
    edited = notice_found(session, "edit")
    return Noticed(
        tuple(each for each in occurrences if each.evidence.quote),
        notice_successes(session),
        tuple(edited | notice_found(session, "read")),
        tuple(edited),
        tuple({sys.intern(call.tool) for call in session.calls if call.outcome == "ok"}),
        max((call.at for call in session.calls), default=0.0),
    )


def _occurrences(session: Session, index: int) -> Sequence[Occurrence | None]:
    call = session.calls[index]
    if call.outcome in ("denied", "blocked"):
        return notice_blocks(session, index)
    if call.kind == "shell" and call.outcome in ("ok", "failed"):
        if refusal := notice_git_refusal(session, call):
            return [refusal]
        return [_shell_occurrence(session, index), notice_failure(session, index)]
    if call.outcome != "failed":
        return []
    if call.kind in ("read", "edit", "search"):
        return [notice_tool_miss(session, index)]
    return [] if call.kind == "fetch" else notice_corrections(session, index)


def _complaint(call: Call) -> Complaint:
    complaint = diagnose(call.output)
    if complaint.family == "binary":
        return complaint
    words = (word for command in split(call.target) for word in (*command.prefix, command.words[0]))
    names = (word for word in words if "/" not in word)
    return missing_program(call.output, call.exit_code, names) or complaint


def _shell_occurrence(session: Session, index: int) -> Occurrence | None:
    call = session.calls[index]
    complaint = _complaint(call)
    family = complaint.family
    if family in ("verdict", "transient"):
        return notice_wrapped(session, index, headline(call.output))
    if family == "path" and is_stale_cd(session, index, complaint):
        return Habit(*cite(session, call, complaint.quote), "stale-cd")
    if family == "path":
        return notice_shell_miss(session, index, complaint.culprit, complaint.quote)
    if family == "bang" and ("!=" not in call.target or "\\!" in call.target):
        return None
    if family == "sed" and " -i" not in call.target:
        return None
    if family in ("glob", "bang", "chain", "sed"):
        return Habit(*cite(session, call, complaint.quote), family)
    return notice_slip(session, index, complaint)


def draft(noticed: Sequence[Noticed]) -> list[Draft]:
    """The lessons in one project's sessions, given oldest first. No two share a key or most evidence."""
    history = [each.successes for each in noticed]
    slips = _only(Slip, noticed)
    drafts = [
        *retry_lessons(_only(Failure, noticed)),
        *push_lessons(_only(RefusedPush, noticed), history),
        *ignored_path_lessons(_only(IgnoredPath, noticed)),
        *option_lessons(slips, history),
        *swap_lessons(slips, history),
        *endpoint_lessons(slips, history),
        *habit_lessons(_only(Habit, noticed)),
        *guess_lessons(_only(Miss, noticed), [(each.ended, each.opened) for each in noticed]),
        *argument_lessons(_only(Correction, noticed)),
        *block_lessons(
            _only(Block, noticed),
            history,
            {name: each.ended for each in noticed for name in each.tools + each.edited},
        ),
    ]
    sure = (each for each in drafts if each.confidence >= _LEAST_CONFIDENCE)
    return _without_overlap([each for each in sure if not ways_around(tuple(each.signature.fix.split()))])


def _without_overlap(drafts: Sequence[Draft]) -> list[Draft]:
    """The surest drafts, without those whose failures a surer one mostly explains."""
    kept: dict[str, Draft] = {}
    explained: set[tuple[str, int]] = set()
    for each in sorted(drafts, key=lambda each: (-each.confidence, -len(each.evidence), each.signature.key)):
        failures = {(seen.file, seen.line) for seen in each.evidence}
        if each.signature.key not in kept and len(failures - explained) > len(failures) / 2:
            kept[each.signature.key] = each
            explained |= failures
    return list(kept.values())


def _only(kind: type[_Kind], noticed: Sequence[Noticed]) -> list[_Kind]:
    return [each for session in noticed for each in session.occurrences if isinstance(each, kind)]
