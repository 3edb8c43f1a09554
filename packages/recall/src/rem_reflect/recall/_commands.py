"""Recognising a lesson's mistake in a call that is about to run, or has just failed."""

import json
from collections.abc import Callable, Sequence

from rem_reflect.shell import Invocation, Mistake, parse

from ._model import Lesson, Request

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MAX_LESSONS = 2
_MAX_FOLDERS = 32
_KEPT_AT_EACH_END = 4000
# If the agent does not say that the call failed, a longer output probably only quotes the error.
_MAX_ERROR_OUTPUT = 600


def guarding(guards: Sequence[Lesson], command: str) -> Lesson | None:
    """The first guard that stops this command, in whichever folder it runs."""
    return next((lesson for lesson in guards if _mistakes(json.loads(lesson.signature), command)), None)


def guarding_by_folder(guards_in: Callable[[str | None], Sequence[Lesson]], command: str) -> Lesson | None:
    """The first guard that stops a part of this command in a folder where that guard holds.

    `guards_in` is given a folder as `shell.Invocation` has it.
    """
    for folder in list(dict.fromkeys(call.folder for call in parse(command)))[:_MAX_FOLDERS]:
        for lesson in guards_in(folder):
            if any(call.folder == folder for call in _mistakes(json.loads(lesson.signature), command)):
                return lesson
    return None


def explaining(lessons: Sequence[Lesson], request: Request) -> list[Lesson]:
    """The first two lessons that are about this call's error."""
    output = request.output
    if len(output) > 2 * _KEPT_AT_EACH_END:
        output = f"{output[:_KEPT_AT_EACH_END]}\n{output[-_KEPT_AT_EACH_END:]}"
    call = request._replace(output=output.casefold())
    signatures = json.loads(f"[{','.join(lesson.signature for lesson in lessons)}]")
    found = [lesson for lesson, each in zip(lessons, signatures, strict=True) if _explains(each, call)]
    return found[:_MAX_LESSONS]


def _mistakes(signature: "dict[str, Any]", command: str) -> list[Invocation]:
    words = (signature.get(field, ()) for field in ("program", "wrong", "missing"))
    cure = {field: signature.get(field, "") for field in ("key", "error", "fix")}
    return Mistake(*words, **cure).made_in(command)


def _explains(signature: "dict[str, Any]", call: Request) -> bool:
    """Whether the call shows the mistake in `signature`. Its output must already be case-folded."""
    if "program" in signature and signature["program"][0] not in call.command:
        return False
    error, path = signature.get("error", "").casefold(), signature.get("path", "")
    if error not in call.output or signature.get("tool", call.tool) != call.tool:
        return False
    if "program" in signature:
        has_failed = error or (call.failed and ("wrong" in signature or "missing" in signature))
        return bool(has_failed and _mistakes(signature, call.command))
    if path:
        missing = error or any(sign in call.output for sign in ("no such file", "not exist", "not found"))
        return bool(missing) and _mentions_path(call.command, path)
    return bool(error) and (call.failed or len(call.output) <= _MAX_ERROR_OUTPUT)


def _mentions_path(text: str, path: str) -> bool:
    """Whether `text` has `path` as a whole: `lib/db` is not in `lib/db_test.py`, nor in `mylib/db`."""
    pieces = text.split(path)
    return any(
        not (_is_name_character(before[-1:]) or _is_name_character(after[:1]))
        for before, after in zip(pieces, pieces[1:], strict=False)  # noqa: RUF007
    )


def _is_name_character(character: str) -> bool:
    return character.isalnum() or character in ("_", "-", ".")
