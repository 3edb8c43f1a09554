"""Hook command lines, and the launchers that they name.

Codex and Hermes approve a hook by its exact text. So these forms must never change, and what does change
between installs, the program's path, is kept in a launcher.

A launcher in the home folder is named from there, so that the settings also work on another machine.
"""

import re
import shlex
from collections.abc import Callable, Collection

from msgspec.structs import replace

from ._model import MARK, Hook

TIMEOUT = 10
_POSIX_IF_EXISTS = ["/bin/sh", "-c", '[ ! -x "$0" ] || exec "$0" "$@"']
_POSIX_IF_IN_HOME = ["/bin/sh", "-c", '[ ! -x "$HOME/$0" ] || exec "$HOME/$0" "$@"']
_WINDOWS_IF_EXISTS = ["cmd.exe", "/d", "/c", "if", "exist"]
_IGNORE_FAILURE = ["2>/dev/null", "||", "true"]
_PROGRAM = re.compile(r"(rem-reflect(?:-hook)?)(?:\.exe|\.cmd)?")
_WORD = re.compile(r"[\w=-]+")
_SNO_RECALL = re.compile(
    r"""(?:\bsno(?:\.exe)?["'\\]*+\s++rem-reflect|rem-reflect\.m?[jt]s["'\\]*+)\s++recall"""
)


def shell_command(hook: Hook, event: str, agent: str) -> str:
    """The hook's command line for a POSIX shell, which on Windows is Git Bash."""
    if inside := _inside_home(hook):
        # A launcher always exits 0, so the one for Windows is tried only where the other is missing.
        paths = [shlex.quote(inside), shlex.quote(f"{inside}.cmd")]
        return " || ".join([*(f"~/{path} {event} --agent {agent} 2>/dev/null" for path in paths), "true"])
    return " ".join([shlex.quote(_with_forward_slashes(hook)), event, "--agent", agent, *_IGNORE_FAILURE])


def portable_command(hook: Hook, event: str, agent: str) -> str:
    """A command line that works whether the agent runs it in a shell or only splits it into words."""
    inside = _inside_home(hook)
    if hook.windows:
        path = f"%USERPROFILE%/{inside}.cmd" if inside else _with_forward_slashes(hook)
        return " ".join([*_WINDOWS_IF_EXISTS, *[f'"{path}"'] * 2, event, "--agent", agent])
    if inside:
        return shlex.join([*_POSIX_IF_IN_HOME, inside, event, "--agent", agent])
    return shlex.join([*_POSIX_IF_EXISTS, hook.program, event, "--agent", agent])


def windows_words(hook: Hook, event: str, agent: str) -> list[str]:
    """The hook's program and arguments, for an agent on Windows that starts it with no shell."""
    return [*_WINDOWS_IF_EXISTS, hook.program, hook.program, event, "--agent", agent]


def keeping_approval(
    command: Callable[[Hook, str, str], str], hook: Hook, event: str, agent: str, present: Collection[str]
) -> str:
    """The hook's command line. One in `present` that has the launcher's full path is kept, with its approval."""
    with_full_path = command(replace(hook, home=""), event, agent)
    return with_full_path if with_full_path in present else command(hook, event, agent)


def argv(hook: Hook) -> list[str]:
    """The hook's arguments for a plugin, which handles a missing program. Node cannot start a batch file.

    For a launcher in the home folder it is `~/` and its path, from which the plugin makes its system's form.
    """
    if inside := _inside_home(hook):
        return [f"~/{inside}"]
    return [*_WINDOWS_IF_EXISTS, hook.program, hook.program] if hook.windows else [hook.program]


def is_ours(command: object) -> bool:
    """Whether a command does nothing but call our hook. A wrapper or pipeline around it is the owner's."""
    if not isinstance(command, str) or "rem-reflect" not in command:
        return False
    try:
        words = shlex.split(command)
    except ValueError:
        return False
    if words[:3] in (_POSIX_IF_EXISTS, _POSIX_IF_IN_HOME):
        words = words[3:]
    elif words[:5] == _WINDOWS_IF_EXISTS:
        words = words[6:]
    elif words[-3:] == _IGNORE_FAILURE:
        words = words[:-3]
        # The same call again, of the launcher for Windows, may follow.
        call = words[: len(words) // 2 - 1]
        if call and words == [*call, "2>/dev/null", "||", f"{call[0]}.cmd", *call[1:]]:
            words = call
    program = _PROGRAM.fullmatch(words[0].replace("\\", "/").rpartition("/")[2]) if words else None
    if not program or not all(map(_WORD.fullmatch, words[1:])):
        return False
    return program[1] == "rem-reflect-hook" or words[1:2] == ["recall"]


def calls_original(settings: str) -> bool:
    """Whether the settings still run the hooks of `sno rem-reflect`."""
    return bool(_SNO_RECALL.search(settings))


def launcher(program: str, store: str, *, windows: bool, is_hook: bool) -> str:
    """A script that starts `program` on `store`. The hook's script always exits 0."""
    if windows:
        path, folder = program.replace("%", "%%"), store.replace("%", "%%")
        lines = [
            "@echo off",
            f"rem {MARK}.",
            # cmd.exe reads a batch file in the console's code page.
            *([] if (path + folder).isascii() else ['"%SystemRoot%\\System32\\chcp.com" 65001 >nul']),
            "setlocal",
            f'if not defined REM_REFLECT_STORE set "REM_REFLECT_STORE={folder}"',
            *([f'if exist "{path}" "{path}" %*', "exit /b 0"] if is_hook else [f'"{path}" %*']),
        ]
        return "\r\n".join([*lines, ""])
    path = shlex.quote(program)
    lines = [
        "#!/bin/sh",
        f"# {MARK}.",
        f'[ -n "$REM_REFLECT_STORE" ] || export REM_REFLECT_STORE={shlex.quote(store)}',
        *([f'[ -x {path} ] && {path} "$@"', "exit 0"] if is_hook else [f'exec {path} "$@"']),
    ]
    return "\n".join([*lines, ""])


def _inside_home(hook: Hook) -> str:
    """The launcher's path from the home folder, without `.cmd`. Empty if it lies elsewhere."""
    home = (hook.home.replace("\\", "/") if hook.windows else hook.home).rstrip("/")
    path = _with_forward_slashes(hook)
    return path[len(home) + 1 :].removesuffix(".cmd") if home and path.startswith(f"{home}/") else ""


def _with_forward_slashes(hook: Hook) -> str:
    return hook.program.replace("\\", "/") if hook.windows else hook.program
