"""The rows of a request that describe a session's tool calls."""

import re
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime

from msgspec import Struct

from rem_reflect.quotes import Line, Record

from ._request_checks import kind_of, tests_passed

_TARGET_UNITS, _EXCERPT_UNITS = 200, 600
_FAILURE_BY_OUTCOME = {
    "denied": "denied",
    "blocked": "hook_block",
    "interrupted": "interrupted",
    "cancelled": "interrupted",
}
_TIMEOUT = re.compile(r"command timed out|timed out after", re.IGNORECASE)
_MISMATCH = re.compile(
    r"string to replace|failed to find expected lines|could not find the exact text", re.IGNORECASE
)


class CallRow(Struct, frozen=True, kw_only=True):
    call_id: str
    line_start: int
    line_end: int
    turn: int | None = None
    tool: str
    target: str
    started_at: str | None
    ended_at: str | None
    failed: bool
    failure_kind: str | None
    exit_code: int | None
    benign_nonzero: bool
    error_excerpt: str | None
    command_text: str | None
    result_excerpt: str | None


class ExternalVerdict(Struct, frozen=True):
    line: int
    kind: str
    passed: bool
    command: str


def calls(lines: Iterable[Line]) -> list[CallRow]:
    """One row for each tool result. If its call is in an earlier version, the row starts at the result."""
    begun: dict[str, Line] = {}
    rows = []
    for line in lines:
        if line.record.kind == "call":
            begun[line.record.call_id] = line
        elif line.record.speaker == "tool":
            rows.append(_row(begun.pop(line.record.call_id, None), line))
    return rows


def external_verdicts(lines: Sequence[Line]) -> list[ExternalVerdict]:
    """Whether each test, lint, build, commit or push passed. Denied and interrupted calls are left out."""
    found = []
    for line in lines:
        result = line.record
        if (
            result.speaker == "tool"
            and result.outcome in ("ok", "failed")
            and (kind := kind_of(result.command))
        ):
            passed: bool | None = result.outcome == "ok"
            if passed and kind == "test":
                passed = tests_passed(result.text)
            if passed is not None:
                found.append(ExternalVerdict(line.number, kind, passed, result.command))
    return found


def _row(call: Line | None, line: Line) -> CallRow:
    result = line.record
    failure = _failure_kind(result)
    return CallRow(
        call_id=result.call_id,
        line_start=(call or line).number,
        line_end=line.number,
        tool=result.tool,
        target=_first_units(result.target, _TARGET_UNITS),
        started_at=_time(call.record.at if call else None),
        ended_at=_time(result.at),
        failed=failure is not None,
        failure_kind=failure,
        exit_code=result.exit_code,
        benign_nonzero=failure is None and bool(result.exit_code),
        error_excerpt=_last_units(result.text, _EXCERPT_UNITS) if failure else None,
        command_text=result.command or None,
        result_excerpt=_last_units(result.text, _EXCERPT_UNITS) if result.command else None,
    )


def _failure_kind(result: Record) -> str | None:
    if result.outcome != "failed":
        return _FAILURE_BY_OUTCOME.get(result.outcome or "")
    if result.command and _TIMEOUT.search(result.text[:200]):
        return "timeout"
    if result.exit_code:
        return "exit_nonzero"
    return "edit_mismatch" if not result.command and _MISMATCH.search(result.text) else "tool_error"


def _first_units(text: str, count: int) -> str:
    """The first `count` UTF-16 units of the text. A character that the cut splits is dropped."""
    return text.encode("utf-16-le", "replace")[: 2 * count].decode("utf-16-le", "ignore")


def _last_units(text: str, count: int) -> str:
    return text.encode("utf-16-le", "replace")[-2 * count :].decode("utf-16-le", "ignore")


def _time(seconds: float | None) -> str | None:
    try:
        return None if seconds is None else f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%dT%H:%M:%SZ}"
    except (OverflowError, ValueError, OSError):
        return None
