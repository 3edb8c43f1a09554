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
_ERROR = re.compile(
    r"(?i)error|fatal|\bERR_|panic|\bfail|denied|cannot|unable|invalid|unknown|\bnot |\.\w+:\d+:\d+"
)
_SUMMARY = re.compile(
    r"(?i)exit(?:ed)?(?: with)? (?:code|status|\()|(?:task|command|run|script|build) +failed|ELIFECYCLE"
    r"|failed to push some|\b\d+ (?:errors?|fail)|^traceback|unhandled errors?|^fail(?:ed:|\s|$)"
)
# An empty line, the harness's own first line, or a task runner showing the command that it starts.
_SAYS_NOTHING = re.compile(r"\W*$|Exit code|(?:\S+ )?[$>] ")
_SOURCE_LINE = re.compile(r"\d+ \| ")
_ABSENT = re.compile(r"(?i)not exist|no such file")
_LOOKS = ("ls", "cat", "find", "head", "tail")
_PLACE = re.compile(r"(?<!\S)\S+\.\w+(?::\d+|\(\d+,\d+\))\S*")
_FOLDERS = re.compile(r"(?<![^\s'\"])[^\s'\"]*/")
_NUMBER = re.compile(r"\b[0-9a-f]{7,40}\b|\d+")
_LONGEST_LINE = 400
_SHORT_LINE = 60
_BARE_REASON = 28


class Cause(Struct, frozen=True):
    text: str
    shape: str
    """The text without what differs from one time to the next."""
    routine: bool = False
    """A test or compiler judged the code, a probe found nothing, or the output names no cause."""
    absent_file: bool = False
    any_program: bool = False
    """The line names the whole mistake, whichever command met it."""


def cause_of(call: Call) -> Cause:
    output = visible_text(call.output).replace(CUT, "\n")
    every = [line.strip()[:_LONGEST_LINE] for line in output.splitlines()]
    lines = [line for line in every if not _SAYS_NOTHING.match(line)]
    if not lines:
        return Cause("", "", routine=call.outcome in ("failed", "ok") or call.kind != "shell")
    if call.outcome in ("denied", "blocked"):
        return Cause(" ".join(lines[:3]), _shape(lines[0]))
    if reason := next(filter(_REASON.search, lines), None):
        return Cause(reason, _shape(reason), any_program=len(_shape(reason)) > _BARE_REASON)
    if call.kind == "shell":
        return _of_command(call.target, output, lines)
    sentence = lines[0].partition(". ")[0]
    if call.kind not in ("read", "search", "edit"):
        return Cause(" ".join(lines[:3]), _shape(sentence))
    # A wrong guess at a path may be one of several about the same part of the project.
    absent = _ABSENT.search(sentence) is not None
    return Cause(lines[0].partition(" Note: ")[0], _shape(sentence), routine=not absent, absent_file=absent)


def _of_command(command: str, output: str, lines: list[str]) -> Cause:
    complaint = lessons.diagnose(output)
    if complaint.family not in ("verdict", "transient", "unknown"):
        probe = complaint.family in ("path", "glob") and lessons.main_program(command) in _LOOKS
        return Cause(complaint.quote, _shape(complaint.quote), routine=probe)
    errors = [line for line in lines if _ERROR.search(line)]
    errors.sort(key=lambda line: (bool(_SUMMARY.search(line)), bool(_SOURCE_LINE.match(line))))
    line = errors[0] if errors else lines[0]
    following = lines[lines.index(line) + 1 :][:2] if len(line) < _SHORT_LINE else []
    text = " … ".join([line, *following])
    if not errors:
        return Cause(text, _shape(text) + _shape(lines[-1]), routine=True)
    return Cause(text, _shape(line), routine=complaint.family == "verdict")


def _shape(line: str) -> str:
    return _NUMBER.sub("0", _FOLDERS.sub("", _PLACE.sub("", line))).strip()[:100]
