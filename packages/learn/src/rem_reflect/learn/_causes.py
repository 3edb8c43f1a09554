"""Finds the line of a failed call's output that says why it failed."""

import re

from msgspec import Struct

from rem_reflect import lessons
from rem_reflect.lessons import Call
from rem_reflect.quotes import CUT, visible_text

# Something was refused or absent. A summary such as "task failed" comes only after these.
_REASON = re.compile(
    r"(?i)not permitted|permission denied|read-only file|could not resolve|: not found|command not found"
    r"|(?:cannot|could not) find (?:module|package)|no module named|\bE(?:PERM|ACCES|NOTFOUND|ADDRINUSE)\b"
    r"|\[(?:remote )?rejected\]|protected branch"
)
_ERROR = re.compile(r"(?i)error|fatal|\bERR_|panic|denied|cannot|unable|invalid|unknown|\bnot |\.\w+:\d+:\d+")
_SUMMARY = re.compile(
    r"(?i)^exit code|exit(?:ed with)? (?:code|status)|(?:task|command|run|script|build) +failed|ELIFECYCLE"
    r"|failed to push some|\b\d+ errors?\b|^traceback|unhandled errors?|^\W*$"
)
_ABSENT = re.compile(r"(?i)not exist|no such file|exceeds max|EISDIR")
_PLACE = re.compile(r"\S+\.\w+(?::\d+|\(\d+,\d+\))\S*")
_FOLDERS = re.compile(r"[^\s'\"]*/")
_NUMBER = re.compile(r"\b[0-9a-f]{7,40}\b|\d+")
_LONGEST_LINE = 400
_SHORT_LINE = 60


class Cause(Struct, frozen=True):
    text: str
    shape: str
    """The text without what differs from one time to the next."""
    routine: bool = False
    """A test or compiler judged the code, or a search found nothing."""
    about_target: bool = False
    """The error is about the file that was named, though it may not say which."""


def cause_of(call: Call) -> Cause:
    output = visible_text(call.output).replace(CUT, "\n")
    every = [line.strip()[:_LONGEST_LINE] for line in output.splitlines()]
    lines = [line for line in every if not _SUMMARY.search(line)]
    if not lines:
        return Cause("", "", routine=call.outcome in ("failed", "ok"))
    if call.kind != "shell" or call.outcome in ("denied", "blocked"):
        absent = _ABSENT.search(lines[0]) is not None
        shape = _shape(lines[0].partition(". ")[0])
        return Cause(" ".join(lines[:3]) if call.kind != "edit" else lines[0], shape, about_target=absent)
    complaint = lessons.diagnose(output)
    if reason := next(filter(_REASON.search, lines), None):
        return Cause(reason, _shape(reason))
    if complaint.family not in ("verdict", "transient", "unknown"):
        return Cause(complaint.quote, _shape(complaint.quote), routine=complaint.family == "path")
    line = next(filter(_ERROR.search, lines), lines[0])
    following = lines[lines.index(line) + 1 :][:2] if len(line) < _SHORT_LINE else []
    return Cause(" … ".join([line, *following]), _shape(line), routine=complaint.family == "verdict")


def _shape(line: str) -> str:
    return _NUMBER.sub("0", _FOLDERS.sub("", _PLACE.sub("", line))).strip()[:100]
