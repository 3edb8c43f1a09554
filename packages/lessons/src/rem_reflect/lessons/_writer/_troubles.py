"""How much went wrong in a session, and where."""

from math import log2

from rem_reflect.quotes import Line

from .._model import Call, Session
from .._plans import may_hand_over_plan
from .._words import is_correction

_CORRECTION_WEIGHT = 3
# The owner may have objected in words or a language that `is_correction` does not know.
_STEPPED_IN_SCORE = 0.1


def trouble(session: Session) -> float:
    """A score of how much went wrong; 0 if there is nothing to learn.

    A repeated failure counts once, so that a session does not score higher just for being long.
    """
    said = () if session.automated else session.said
    corrections = {each.text for each in said if each.via == "denial" or is_correction(each.text)}
    failures = {(call.tool, call.target) for call in session.calls if _really_failed(call)}
    lines = [call.line for call in session.calls]
    first, last = min(lines, default=0), max(lines, default=0)
    if corrections or failures:
        return _CORRECTION_WEIGHT * log2(1 + len(corrections)) + log2(1 + len(failures))
    owner_stepped_in = any(first < each.line < last for each in said)
    return _STEPPED_IN_SCORE if owner_stepped_in else 0.0


def event_rank(line: Line) -> int | None:
    """How important the line is when a long session is shortened, or None for an ordinary line.

    0 is for the task, corrections and refusals, 1 for failures, and 2 for other prompts.
    """
    record = line.record
    if record.speaker == "owner":
        return 0 if line.number == 2 or is_correction(record.text) else 2
    if record.kind == "script" and line.number == 2:
        return 0
    if record.outcome == "denied":
        return 0
    return 1 if record.went_wrong and record.text.strip() else None


def _really_failed(call: Call) -> bool:
    """Whether the call failed with a message, or the owner refused it.

    A search that finds nothing fails with no output. A success has output only if it hid a failure.
    """
    if "[rem-reflect]" in call.output:
        return False
    if call.outcome == "denied":
        return call.denier == "owner" and not may_hand_over_plan(call)
    return call.outcome in ("failed", "blocked", "ok") and bool(call.output.strip())
