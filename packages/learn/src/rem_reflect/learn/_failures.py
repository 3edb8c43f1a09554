"""Failed and refused calls as entries: one for each mistake, with its cause and the call that then worked."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from msgspec import Struct

from rem_reflect import lessons
from rem_reflect.lessons import Call, Session

from ._causes import Cause, cause_of
from ._model import Occurrence, Span
from ._showing import Detail, Item, fenced, how_often, is_ours, joined, make_item

_LOOK_AHEAD = 10
_WORD = re.compile(r"[\w-]{2,}")
_DENIERS = {"owner": "refused by the owner", "rule": "refused by a rule", "no-approver": "nobody to approve"}


class _Failure(Struct, frozen=True):
    call: Call
    cause: Cause
    later: Sequence[Call]
    occurrence: Occurrence


def failure_items(sessions: Sequence[Session]) -> tuple[list[Item], int]:
    """The items, those of the most sessions first, and how many routine failures were left out."""
    groups: dict[tuple[str, ...], list[_Failure]] = {}
    for session in sessions:
        for failure in _failures(session):
            groups.setdefault(_mistake(failure), []).append(failure)
    kept = [group for group in groups.values() if not group[0].cause.routine or _spread(group) > 1]
    kept.sort(key=lambda group: (-_spread(group), group[0].cause.shape))
    left_out = sum(map(len, groups.values())) - sum(map(len, kept))
    return [_item(group) for group in kept], left_out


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
        yield _Failure(call, cause_of(call), session.calls[index + 1 : index + 1 + _LOOK_AHEAD], occurrence)


def _went_wrong(call: Call) -> bool:
    if call.denier == "owner" and not call.target:
        # A plan or a question that was sent back: the owner's message says why.
        return False
    return call.outcome in ("failed", "denied", "blocked") or (call.outcome == "ok" and bool(call.output))


def _mistake(failure: _Failure) -> tuple[str, ...]:
    """What two failures must share to be one mistake."""
    call, cause = failure.call, failure.cause
    if call.kind == "shell":
        subject = lessons.main_program(call.target) if cause.shape else call.target
    elif call.outcome != "failed" or cause.about_target:
        subject = "/".join(call.target.split("/")[-1:])
    else:
        subject = ""
    return call.tool, call.denier or "", subject, cause.shape


def _spread(group: Sequence[_Failure]) -> int:
    return len({one.occurrence.session for one in group})


def _item(group: Sequence[_Failure]) -> Item:
    """The group's item, which shows the occurrence whose way out is the clearest."""
    shown, way_out = max(((one, _way_out(one)) for one in group), key=lambda pair: _clarity(*pair))
    place = shown.occurrence
    spans = place.spans + tuple(Span("agent", _action(call), call.line) for call in way_out)
    first = Occurrence(place.agent, place.session, place.file, place.line, place.at, spans)
    occurrences = [first, *(one.occurrence for one in group if one is not shown)]
    return make_item("failure", occurrences, partial(_show, shown, way_out, how_often(occurrences)))


def _way_out(failure: _Failure) -> list[Call]:
    """The later call that worked and is most like the failed one, after the steps that led to it."""
    call = failure.call
    later = [one for one in failure.later if one.outcome == "ok" and not one.output]
    later = [one for one in later if not is_ours(one.target) and not lessons.runs_rem_reflect(one.target)]
    same_tool = [one for one in later if one.tool == call.tool]
    if not same_tool:
        return []
    worked = max(same_tool, key=lambda one: _likeness(call, one))
    if _likeness(call, worked) < 0.2:
        return same_tool[:1] if call.kind == "shell" else []
    if worked.target != call.target or worked.escalated != call.escalated:
        return [worked]
    steps = [one for one in later if one.line < worked.line and one.kind in ("shell", "edit")]
    return [*steps[-2:], worked]


def _likeness(one: Call, other: Call) -> float:
    ours, theirs = set(_WORD.findall(_action(one)[:400])), set(_WORD.findall(_action(other)[:400]))
    return len(ours & theirs) / (len(ours | theirs) or 1)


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
        *(_call("then ", step, detail.call // 2) for step in way_out[:-1]),
        _worked(call, way_out[-1], detail.call) if way_out else "",
    )


def _call(label: str, call: Call, room: int) -> str:
    if call.kind == "shell":
        return fenced(f"{label}ran", call.target, room)
    if call.kind in ("read", "edit"):
        return fenced(f"{label}call", f"{call.tool} {'/'.join(call.target.split('/')[-3:])}", room)
    return fenced(f"{label}call", f"{call.tool} {_action(call)}", room)


def _worked(failed: Call, worked: Call, room: int) -> str:
    """The call that worked, and what set it apart."""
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
