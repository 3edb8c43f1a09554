"""The signature that recognises a repeat of the failed call that a lesson cites.

It is made from our own request, never from what Sno says about the call.
"""

import re

from rem_reflect import shell
from rem_reflect.lessons import Signature
from rem_reflect.redaction import MASK

from ._reply_sent import SentCall

_SUBCOMMAND = re.compile(r"[a-z][a-z:-]{1,30}")
_SHELL_SETUP = frozenset({"cd", "echo", "export", "source", ".", "set", "true"})
_BOILERPLATE = re.compile(r"(?i)(?:exit code|process exited with code|wall time|output:).{0,20}")
_SHORTEST_ERROR, _LONGEST_ERROR = 8, 120


def signature(key: str, call: SentCall | None, quote: str, lesson: str) -> Signature:
    """The call's signature, or one that has only `key` if a repeat could not be recognised.

    `quote` is what the lesson quotes of the call's result, if anything. `lesson` is the lesson's text.
    """
    if call is None or call.failure_kind in ("denied", "interrupted"):
        return Signature(key)
    error = _phrase(quote) or _phrase(call.error_excerpt or "")
    program = _program(call.command_text, lesson) if call.command_text else ()
    if not error or (call.command_text and not program):
        return Signature(key)
    return Signature(key, tool="" if program else call.tool, program=program, error=error)


def _phrase(output: str) -> str:
    """The longest line of the output that could identify the error, or an empty string."""
    parts = (part.strip() for line in output.splitlines() for part in line.split(MASK))
    useful = (part for part in parts if len(part) >= _SHORTEST_ERROR and not _BOILERPLATE.fullmatch(part))
    return max(useful, key=len, default="")[:_LONGEST_ERROR]


def _program(command: str, lesson: str) -> tuple[str, ...]:
    """The program that failed, with its subcommand. If the line runs several, the lesson must name it."""
    run = [each.words for each in shell.split(command) if not each.piped]
    run = [words for words in run if words[0] not in _SHELL_SETUP]
    blamed = run if len({words[0] for words in run}) == 1 else [words for words in run if words[0] in lesson]
    if not blamed:
        return ()
    first, *rest = blamed[0]
    return (first.rpartition("/")[2], *filter(_SUBCOMMAND.fullmatch, rest[:1]))
