"""Runs another program with a timeout, and ends any child processes that it leaves."""

import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec import Struct


class Finished(Struct, frozen=True):
    code: int
    stdout: bytes
    stderr: bytes
    timed_out: bool


def run(
    argv: Sequence[str],
    *,
    stdin: bytes = b"",
    env: Mapping[str, str] | None = None,
    cwd: str | Path | None = None,
    timeout: float,
) -> Finished:
    """Raises OSError if the program cannot be started. `env` replaces the environment.

    The streams are unnamed files, not pipes, so a child that holds one open blocks nobody.
    If we are told to stop meanwhile, the program is ended first and SystemExit is raised.
    """
    with (
        tempfile.TemporaryFile() as input_file,
        tempfile.TemporaryFile() as out,
        tempfile.TemporaryFile() as err,
    ):
        input_file.write(stdin)
        input_file.seek(0)
        with _deferring_signals() as signals:
            process = subprocess.Popen(
                argv, stdin=input_file, stdout=out, stderr=err, env=env, cwd=cwd, start_new_session=True
            )
            try:
                end = time.monotonic() + timeout
                while process.poll() is None and not signals and (left := end - time.monotonic()) > 0:
                    with suppress(subprocess.TimeoutExpired):
                        process.wait(min(left, 0.2))
                timed_out = process.poll() is None
            finally:
                _end_group(process)
        out.seek(0)
        err.seek(0)
        return Finished(process.returncode, out.read(), err.read(), timed_out)


@contextmanager
def _deferring_signals() -> Iterator[list[int]]:
    """Yields a list of the SIGTERM and SIGHUP signals received, and exits after the block if there were
    any.

    The program has its own process group, so it would outlive us if we ended at once.
    """
    signals: list[int] = []
    names = ("SIGTERM", "SIGHUP") if threading.current_thread() is threading.main_thread() else ()
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    fatal = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
    for number in fatal:
        signal.signal(number, lambda received, _: signals.append(received))
    try:
        yield signals
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)
        if signals:
            raise SystemExit(128 + signals[0])


def _end_group(process: subprocess.Popen[bytes]) -> None:
    if sys.platform == "win32":
        if process.poll() is None:
            subprocess.run(
                ["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True, check=False
            )
    else:
        try:
            # SIGTERM first, so that the program can remove its lock files.
            if process.poll() is None:
                with suppress(ProcessLookupError, PermissionError, subprocess.TimeoutExpired):
                    os.killpg(process.pid, signal.SIGTERM)
                    process.wait(1)
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
    process.wait()
