"""Runs a scheduler's commands, and checks the files that we wrote for it."""

import os
from pathlib import Path

from rem_reflect.host import processes
from rem_reflect.host.files import decoded
from rem_reflect.host.processes import Finished

from ...refusal import Refused

_QUERY_SECONDS, _CHANGE_SECONDS = 5, 20


def query(*argv: str, stdin: bytes = b"", timeout: float = _QUERY_SECONDS) -> Finished:
    """Runs a command and returns its result. A program that cannot be started gives exit code 127."""
    try:
        return processes.run(argv, stdin=stdin, env=os.environ | {"LC_ALL": "C"}, timeout=timeout)
    except OSError as error:
        return Finished(127, b"", f"cannot be started: {error.strerror}".encode(), timed_out=False)


def run_or_refuse(*argv: str, stdin: bytes = b"") -> None:
    """Runs a command that changes the schedule, and raises Refused if it fails."""
    done = query(*argv, stdin=stdin, timeout=_CHANGE_SECONDS)
    if done.code or done.timed_out:
        cause = "no answer" if done.timed_out else decoded(done.stderr).strip() or f"exit code {done.code}"
        raise Refused(f"`{' '.join(argv)}` failed ({cause}). Correct that and try again.")


def file_has_text(path: Path, text: str) -> bool:
    return path.is_file() and decoded(path.read_bytes()) == text


def sno_timer_warning(name: str, remedy: str) -> str:
    return f"The timer of Sno's rem-reflect, {name}, is still on, so both will run. To stop it: {remedy}"
