"""Failed and refused calls as entries: one for each mistake, with its cause and the call that then worked."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

from msgspec import Struct

from rem_reflect import lessons
from rem_reflect.lessons import Call, Session

from ._causes import Cause, cause_of
from ._model import Occurrence, Span
from ._showing import Detail, Item, fenced, how_often, is_ours, joined, make_item

_LOOK_AHEAD = 10
_ALIKE = 0.2
_WORD = re.compile(r"[\w-]{2,}")
_DENIERS = {"owner": "refused by the owner", "rule": "refused by a rule", "no-approver": "nobody to approve"}


class _Failure(Struct, frozen=True):
    call: Call
    cause: Cause
    later: Sequence[Call]
    occurrence: Occurrence
    session: str
    """The session that it counts towards: a subagent's parent."""


def failure_items(sessions: Sequence[Session]) -> list[Item]:
    """One item for each mistake, those of the most sessions first."""
    groups: dict[tuple[str, ...], list[_Failure]] = {}
    for session in sessions:
        for failure in _failures(session):
            groups.setdefault(_mistake(failure), []).append(failure)
    ordered = sorted(groups.values(), key=lambda group: (-_spread(group), group[0].cause.shape))
    return [_item(group) for group in ordered]


def _failures(session: Session) -> Iterator[_Failure]:
    for index, call in enumerate(session.calls):
        if (
            not _went_wrong(call)
            or is_ours(call.output + call.target)
            or lessons.runs_rem_reflect(call.target)
        ):
            continue
        output = lessons.without_own_text(call.output)
        if output != call.output:
            # A call that one of our own lessons stopped.
            continue
        line = call.result_line or call.line
        spans = (Span("tool", output, line), Span("agent", call.target or call.tool, call.line))
        occurrence = Occurrence(session.agent, session.name, session.file, line, call.at, spans)
        later = session.calls[index + 1 : index + 1 + _LOOK_AHEAD]
        yield _Failure(call, cause_of(call), later, occurrence, session.parent or session.name)


def _went_wrong(call: Call) -> bool:
    if call.denier == "owner" and (call.output or not call.target):
        # The owner said why, or sent back a plan. Their message is the entry.
        return False
    return call.outcome in ("failed", "denied", "blocked") or (call.outcome == "ok" and bool(call.output))


def _mistake(failure: _Failure) -> tuple[str, ...]:
    """What two failures must share to be one mistake."""
    call, cause = failure.call, failure.cause
    if cause.any_program:
        subject = ""
    elif call.kind == "shell":
        subject = lessons.main_program(call.target) if cause.shape or call.denier else call.target
    elif cause.absent_file and call.kind != "search":
        subject = "/".join(call.target.split("/")[-2:])
    else:
        subject = "" if call.outcome == "failed" else call.target.rpartition("/")[2]
    return call.tool, call.denier or "", subject, cause.shape


def _spread(group: Sequence[_Failure]) -> int:
    return len({one.session for one in group})


def _item(group: Sequence[_Failure]) -> Item:
    """The group's item, which shows the occurrence whose way out is the clearest."""
    shown, way_out = max(((one, _way_out(one)) for one in group), key=lambda pair: _clarity(*pair))
    place = shown.occurrence
    spans = place.spans + tuple(Span("agent", _action(call), call.line) for call in way_out)
    first = Occurrence(place.agent, place.session, place.file, place.line, place.at, spans)
    occurrences = [first, *(one.occurrence for one in group if one is not shown)]
    show = partial(_show, shown, way_out, how_often(len(group), _spread(group)))
    # However often an edit misses its text, the project has nothing to teach about it.
    slip = shown.call.kind == "edit" and shown.call.outcome == "failed" and not shown.cause.absent_file
    return make_item(
        "failure", occurrences, show, minor=shown.cause.routine and (slip or _spread(group) == 1)
    )


def _way_out(failure: _Failure) -> list[Call]:
    """The later call that worked and is most like the failed one, after the steps that led to it."""
    call = failure.call
    later = [one for one in failure.later if one.outcome == "ok" and not one.output]
    later = [one for one in later if not is_ours(one.target) and not lessons.runs_rem_reflect(one.target)]
    same_tool = [one for one in later if one.tool == call.tool]
    if not same_tool:
        return []
    worked = max(same_tool, key=lambda one: _likeness(call, one))
    if _likeness(call, worked) < _ALIKE:
        return same_tool[:1] if call.kind == "shell" else []
    if worked.target != call.target or worked.escalated != call.escalated:
        return [worked]
    steps = [one for one in later if one.line < worked.line and one.kind in ("shell", "edit")]
    return [*steps[-2:], worked]


def _likeness(one: Call, other: Call) -> float:
    ours, theirs = _words(_action(one)), _words(_action(other))
    return len(ours & theirs) / (len(ours | theirs) or 1)


@lru_cache(maxsize=256)
def _words(action: str) -> frozenset[str]:
    return frozenset(_WORD.findall(action[:400]))


def _clarity(failure: _Failure, way_out: Sequence[Call]) -> tuple[bool, float]:
    if not way_out:
        return False, 0
    call, worked = failure.call, way_out[-1]
    explained = len(way_out) > 1 or _action(worked) != _action(call) or worked.escalated != call.escalated
    return explained, _likeness(call, worked)


def _action(call: Call) -> str:
    return call.arguments or call.target


def _show(failure: _Failure, way_out: Sequence[Call], count: str, detail: Detail) -> str:
    call = failure.call
    status = _DENIERS[call.denier] if call.denier else "blocked" if call.outcome == "blocked" else ""
    return joined(
        count,
        _call("", call, detail.call),
        "(escalated)" if call.escalated else "",
        f"({status})" if status else "",
        fenced("error", failure.cause.text, detail.call + 40, head=0.8),
        *(_call("then ", step, detail.call // 2) for step in way_out[:-1] if step.kind == "shell"),
        "then edits" if any(step.kind == "edit" for step in way_out[:-1]) else "",
        _worked(call, way_out[-1], detail.call) if way_out else "",
    )


def _call(label: str, call: Call, room: int) -> str:
    if call.kind == "shell":
        return fenced(f"{label}ran", call.target, room)
    if call.kind in ("read", "edit"):
        return fenced(f"{label}call", f"{call.tool} {'/'.join(call.target.split('/')[-3:])}", room)
    return fenced(
        f"{label}call", f"{call.tool} {call.target if call.kind == 'search' else _action(call)}", room
    )


def _worked(failed: Call, worked: Call, room: int) -> str:
    """The call that worked, and what set it apart."""
    if _likeness(failed, worked) < _ALIKE:
        return _call("next: ", worked, room // 2)
    same = _action(worked) == _action(failed)
    before = set(_action(failed).split())
    shown = "worked: the same" if same else _call("worked: ", worked, room)
    added = [word for word in _action(worked).split() if word not in before]
    hidden = " ".join(word for word in added if word not in shown)
    return joined(
        shown,
        fenced("adding", hidden, room // 2) if worked.kind == "shell" and len(added) <= 6 else "",
        "(escalated)" if worked.escalated else "",
        fenced("in", worked.cwd or "the session's folder", 60, head=0) if worked.cwd != failed.cwd else "",
    )
