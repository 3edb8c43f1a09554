"""Runs commands in forked copies of this process, each stopped at its nth write to a file or the database.

Started as a program in a scratch home. It reads one JSON request a line, and answers with the exit code, the number
of writes and what was printed.
"""

import errno
import importlib
import json
import os
import pkgutil
import signal
import sqlite3
import sys
import tempfile
import traceback

from rem_reflect import cli, lessons, transcripts
from rem_reflect.cli import application

_FILE_EVENTS = ("os.rename", "os.remove", "os.mkdir", "os.chmod", "os.fsync")
_READING = ("SELECT", "PRAGMA", "WITH", "--")


def _inject_fault(point, fault, counter):
    """From write number `point` on, kills this process ("kill") or reports a full disk ("full").

    Each write adds a byte to the file `counter`, so the count survives a kill.
    """

    def step(is_file):
        os.write(counter, b".")
        is_due = os.fstat(counter).st_size >= point
        if is_due and fault == "kill":
            os.kill(os.getpid(), signal.SIGKILL)
        if is_due and fault == "full" and is_file:
            raise OSError(errno.ENOSPC, "No space left on device")

    def audit(event, arguments):
        opens = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        if (opens or event in _FILE_EVENTS) and (fault != "full" or event in ("os.fsync", "os.mkdir")):
            step(True)

    def trace(sql):
        if not sql.lstrip().startswith(_READING):
            step(False)

    def connect(*arguments, real=sqlite3.connect, **options):
        db = real(*arguments, **options)
        if fault != "full":
            db.set_trace_callback(trace)
        return db

    def fsync(descriptor, real=os.fsync):
        sys.audit("os.fsync")
        real(descriptor)

    sqlite3.connect, os.fsync = connect, fsync
    sys.addaudithook(audit)


def _child(request, printed, counter):
    code = 0
    for stream in (1, 2):
        os.dup2(printed, stream)
    try:
        _inject_fault(request["point"], request["fault"], counter)
        application.run(request["arguments"])
    except SystemExit as ending:
        code = ending.code or 0
    except BaseException:
        code = 70
        traceback.print_exc()
    sys.stdout.flush()
    os._exit(code)


def main():
    for package in (cli, lessons, transcripts):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if not module.name.endswith(("_screen", ".dialogs")):
                importlib.import_module(module.name)
    for line in sys.stdin:
        with tempfile.TemporaryFile() as printed, tempfile.TemporaryFile() as counter:
            if not (child := os.fork()):
                _child(json.loads(line), printed.fileno(), counter.fileno())
            code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
            printed.seek(0)
            print(json.dumps([code, os.fstat(counter.fileno()).st_size, printed.read().decode()]), flush=True)


if __name__ == "__main__":
    main()
