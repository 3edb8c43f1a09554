"""Keeps the line that gives an error's cause, where capping the output would cut it."""

import re

from rem_reflect.quotes import CUT, shorten
from rem_reflect.redaction import redact

_LINE_LIMIT = 300
_COLOUR = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
# A label, and then words about it. A count of errors, or a bare "FAIL", is a summary.
_CAUSE = re.compile(
    r"(?:(?:Error|Exception)(?: \[\w+\])?:|\b(?:error|ERROR|fatal|FATAL|panic|Caused by)(?:\[\w+\]| [A-Z]+\d+)?:"
    r"|ERR!) +\S"
    r"|: (?:command not found|[Pp]ermission denied|[Nn]o such file or directory|[Oo]peration not permitted)"
)
_SIGNS = ("rror", "xception", "ERR", "fatal", "FATAL", "panic", "Caused", "not ", "denied", "such file")


def with_cause(redacted: str, limit: int) -> str | None:
    """The output's ends with its first error line between them, or None if the ends alone lose no such line."""
    if len(redacted) <= limit:
        return None
    cause = _first_cause(_COLOUR.sub("", redacted))
    if cause is None or cause in _COLOUR.sub("", shorten(redacted, limit)):
        return None
    # Without its colours, the line may show a secret that they had split.
    cause = redact(cause)[:_LINE_LIMIT]
    edge = (limit - len(cause)) // 2 - len(CUT)
    return CUT.join((redacted[:edge], cause, redacted[-edge:]))


def _first_cause(output: str) -> str | None:
    for line in output.splitlines():
        start = line[:_LINE_LIMIT]
        if any(sign in start for sign in _SIGNS) and _CAUSE.search(start):
            return line.strip()
    return None
