"""Talking to a scheduler's own program, and reading the files that we gave it."""

import os
from pathlib import Path

from rem_reflect.host import processes
from rem_reflect.host.files import decoded
from rem_reflect.host.processes import Finished

from ...refusal import Refused

_ASK_SECONDS, _ORDER_SECONDS = 5, 20


def ask(*argv: str, stdin: bytes = b"", timeout: float = _ASK_SECONDS) -> Finished:
    """A program that is missing has failed."""
    try:
        return processes.run(argv, stdin=stdin, env=os.environ | {"LC_ALL": "C"}, timeout=timeout)
    except OSError as error:
        return Finished(127, b"", f"cannot be started: {error.strerror}".encode(), timed_out=False)


def order(*argv: str, stdin: bytes = b"") -> None:
    done = ask(*argv, stdin=stdin, timeout=_ORDER_SECONDS)
    if done.code or done.timed_out:
        cause = "no answer" if done.timed_out else decoded(done.stderr).strip() or f"exit code {done.code}"
        raise Refused(f"`{' '.join(argv)}` failed ({cause}). Correct that and try again.")


def holds(path: Path, text: str) -> bool:
    return path.is_file() and decoded(path.read_bytes()) == text


def original_remains(name: str, remedy: str) -> str:
    return f"The original program's timer, {name}, is still on, so both will run. To stop it: {remedy}"
