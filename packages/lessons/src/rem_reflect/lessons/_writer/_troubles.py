"""How much went wrong in a session, and where."""

from math import log2

from rem_reflect.quotes import Line

from .._model import Call, Session
from .._words import is_correction

_CORRECTION = 3
# The owner may have objected in words or a language that `is_correction` does not know.
_STEERED = 0.1


def trouble(session: Session) -> float:
    """0 where there is nothing to learn. A failure that recurs counts once, so length earns nothing."""
    said = () if session.automated else session.said
    corrections = {each.text for each in said if each.via == "denial" or is_correction(each.text)}
    failures = {(call.tool, call.target) for call in session.calls if _really_failed(call)}
    lines = [call.line for call in session.calls]
    first, last = min(lines, default=0), max(lines, default=0)
    steered = any(first < each.line < last for each in said)
    return _CORRECTION * log2(1 + len(corrections)) + log2(1 + len(failures)) or _STEERED * steered


def event_rank(line: Line) -> int | None:
    """What a long session is cut around: the task and corrections, then failures, then other prompts."""
    record = line.record
    if record.speaker == "owner":
        return 0 if line.number == 2 or is_correction(record.text) else 2
    if record.outcome == "denied":
        return 0
    return 1 if record.went_wrong and record.text.strip() else None


def _really_failed(call: Call) -> bool:
    """A search that finds nothing fails in silence. Output is kept of a success only if it hid a failure."""
    if "[rem-reflect]" in call.output:
        return False
    if call.outcome == "denied":
        return call.denier == "owner"
    return call.outcome in ("failed", "blocked", "ok") and bool(call.output.strip())
