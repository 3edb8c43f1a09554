"""Recognising a lesson's mistake in a call that is about to run, or has just failed."""

import json
from collections.abc import Sequence

from rem_reflect.shell import matches

from ._model import Lesson, Request

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MOST_LESSONS = 2
_OUTPUT_ENDS = 4000
# Where the agent does not say that a call failed, a long output more likely quotes an error than is one.
_BARE_ERROR = 600


def guarding(guards: Sequence[Lesson], command: str) -> Lesson | None:
    return next((lesson for lesson in guards if _is_bad(json.loads(lesson.signature), command)), None)


def explaining(lessons: Sequence[Lesson], request: Request) -> list[Lesson]:
    """The lessons about this very error."""
    output = request.output
    if len(output) > 2 * _OUTPUT_ENDS:
        output = f"{output[:_OUTPUT_ENDS]}\n{output[-_OUTPUT_ENDS:]}"
    call = request._replace(output=output.casefold())
    signatures = json.loads(f"[{','.join(lesson.signature for lesson in lessons)}]")
    found = [lesson for lesson, each in zip(lessons, signatures, strict=True) if _explains(each, call)]
    return found[:_MOST_LESSONS]


def _is_bad(signature: "dict[str, Any]", command: str) -> bool:
    return matches(
        command, signature.get("program", ()), signature.get("wrong", ()), signature.get("missing", ())
    )


def _explains(signature: "dict[str, Any]", call: Request) -> bool:
    if "program" in signature and signature["program"][0] not in call.command:
        return False
    error, path = signature.get("error", "").casefold(), signature.get("path", "")
    if error not in call.output or signature.get("tool", call.tool) != call.tool:
        return False
    if "program" in signature:
        telling = error or (call.failed and ("wrong" in signature or "missing" in signature))
        return bool(telling) and _is_bad(signature, call.command)
    if path:
        missing = error or any(sign in call.output for sign in ("no such file", "not exist", "not found"))
        return bool(missing) and _names(call.command, path)
    return bool(error) and (call.failed or len(call.output) <= _BARE_ERROR)


def _names(text: str, path: str) -> bool:
    """`lib/db` is not in `lib/db_test.py`, nor in `mylib/db`."""
    pieces = text.split(path)
    return any(
        not (_joins(before[-1:]) or _joins(after[:1]))
        for before, after in zip(pieces, pieces[1:], strict=False)  # noqa: RUF007
    )


def _joins(character: str) -> bool:
    return character.isalnum() or character in ("_", "-", ".")
