"""Runs `rem-reflect` in forked copies of one process that has already imported it.

Imports are about three quarters of a short command's time. Each pytest worker starts this file once as a server,
and `run` sends it one JSON line for each command. The child gets the command's own streams, environment and folder,
and ends with its exit code. `make test-newest` runs every test with real processes instead.
"""

import atexit
import contextlib
import gc
import importlib
import json
import os
import pkgutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
import traceback
from functools import cache
from pathlib import Path

# Python reads these once, at start-up, so a command that needs other values cannot be forked.
_START_UP_ENV = {"LANG": "C.UTF-8"}
_START_UP_PREFIXES = ("PYTHON", "LANG", "LC_", "LD_")
# These import Textual or a model runtime, which are slow to load and read the environment as they do.
_NOT_PRELOADED = ("_screen", ".dialogs", ".embeddings", ".__main__")
_STREAMS = ("stdin", "stdout", "stderr")


def can_run(env):
    """Whether a forked child would behave like a new process with this environment."""
    at_start_up = {name: value for name, value in env.items() if name.startswith(_START_UP_PREFIXES)}
    # A test that runs commands from several threads wants them to overlap.
    return at_start_up == _START_UP_ENV and threading.current_thread() is threading.main_thread()


def run(command, *, input, env, cwd, timeout):
    """The same result as `subprocess.run` with captured UTF-8 text."""
    with tempfile.TemporaryDirectory() as scratch:
        stdin, stdout, stderr = (Path(scratch, name) for name in _STREAMS)
        stdin.write_bytes((input or "").encode())
        request = {"argv": command, "env": env, "cwd": os.path.abspath(cwd), "streams": scratch}
        code = _ask(request | {"umask": _umask()}, timeout)
        return subprocess.CompletedProcess(
            command, code, stdout.read_text("utf-8"), stderr.read_text("utf-8")
        )


def _umask():
    mask = os.umask(0o077)
    os.umask(mask)
    return mask


def _ask(request, timeout):
    connection, answers = _server()
    connection.settimeout(timeout)
    child = None
    try:
        connection.sendall(json.dumps(request, default=os.fspath).encode() + b"\n")
        child = int(answers.readline())
        return int(answers.readline())
    except BaseException:
        # The answer may still come, and the next command would take it for its own.
        _server.cache_clear()
        if child:
            with contextlib.suppress(ProcessLookupError):
                os.kill(child, signal.SIGKILL)
        raise


@cache
def _server():
    ours, theirs = socket.socketpair()
    with theirs:
        process = subprocess.Popen(
            [sys.executable, "-P", __file__, str(theirs.fileno())],
            env=_START_UP_ENV | {"HOME": os.devnull},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            pass_fds=[theirs.fileno()],
        )
    answers = ours.makefile("rb")
    atexit.register(lambda: (answers.close(), ours.close(), process.wait()))
    return ours, answers


def _preload(package):
    for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
        if module.name.endswith(_NOT_PRELOADED):
            continue
        # A module that cannot be imported fails again in the child that needs it, where the test shows why.
        with contextlib.suppress(Exception):
            imported = importlib.import_module(module.name)
            if module.ispkg:
                _preload(imported)


def _serve(connection):
    """Returns a request in each forked child, and None in the server once the client has gone."""
    with connection, connection.makefile("rb") as requests:
        for line in requests:
            child = os.fork()
            if child == 0:
                return json.loads(line)
            connection.sendall(b"%d\n" % child)
            connection.sendall(b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
    return None


def _become(request):
    for number, name in enumerate(_STREAMS):
        with open(Path(request["streams"], name), "rb" if name == "stdin" else "ab") as file:
            os.dup2(file.fileno(), number)
    os.environ.clear()
    os.environ.update(request["env"])
    os.chdir(request["cwd"])
    os.umask(request["umask"])
    time.tzset()
    sys.argv = request["argv"]


def _exit_code(main):
    """The code that Python would end with after `main`, whose error it prints as Python would."""
    try:
        main()
    except SystemExit as ending:
        if not isinstance(ending.code, str):
            return ending.code or 0
        print(ending.code, file=sys.stderr)
        return 1
    except BaseException:
        traceback.print_exc()
        return 1
    return 0


def _end(code):
    """Ends as Python does, but frees no module: that copies every page of the server, and outlasts most commands."""
    threading._shutdown()
    atexit._run_exitfuncs()
    gc.collect()  # Closes the command's databases and files.
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(code)


if __name__ == "__main__":
    import rem_reflect
    from rem_reflect.cli import main

    _preload(rem_reflect)
    # Otherwise each child's garbage collector touches, and so copies, every page of the server.
    gc.freeze()
    if request := _serve(socket.socket(fileno=int(sys.argv[1]))):
        _become(request)
        _end(_exit_code(main))
