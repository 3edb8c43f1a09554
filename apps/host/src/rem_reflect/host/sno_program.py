"""Starting the `sno` program."""

import json
import os
import shutil
from collections.abc import Sequence
from typing import get_args

from msgspec import Struct
from returns.result import Failure, Result, Success

from rem_reflect.consent import Level
from rem_reflect.redaction import redact

from . import processes

QUICK_SECONDS = 5.0


class Fault(Struct, frozen=True):
    reason: str
    code: str = ""
    reset_at: str | None = None


def program() -> str | None:
    """The path of `sno`, or None. Sno sets SNO_EXECUTABLE when it starts us."""
    return shutil.which(os.environ.get("SNO_EXECUTABLE") or "sno") or shutil.which("sno")


def call(
    arguments: Sequence[str], stdin: bytes = b"", timeout: float = QUICK_SECONDS
) -> Result[bytes, Fault]:
    """The output of `sno` if it exits with 0.

    Callers must still check it: for a wrong argument, `sno` prints help and exits with 0.
    """
    if (found := program()) is None:
        return Failure(Fault("`sno` is not on PATH"))
    try:
        done = processes.run([found, *arguments], stdin=stdin, timeout=timeout)
    except OSError as error:
        return Failure(Fault(f"`sno` could not be started: {error.strerror}"))
    if done.timed_out:
        return Failure(Fault(f"`sno` did not answer within {timeout:.0f} seconds"))
    return Failure(_fault(done)) if done.code else Success(done.stdout)


def consent_level(timeout: float = QUICK_SECONDS) -> Level | None:
    level = _object(call(["station", "consent", "--json"], timeout=timeout).value_or(b"")).get("consent")
    return next((known for known in get_args(Level) if known == level), None)


def _fault(done: processes.Finished) -> Fault:
    fields = {name: value for name, value in _object(done.stdout).items() if isinstance(value, str)}
    message = fields.get("message") or fields.get("error") or done.stderr.decode(errors="replace").strip()
    reason = " ".join(redact(message).split())[:200] or f"`sno` exited with {done.code}"
    return Fault(reason.encode(errors="replace").decode(), fields.get("error", ""), fields.get("reset_at"))


def _object(data: bytes) -> dict[str, object]:
    try:
        value = json.loads(data)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}
