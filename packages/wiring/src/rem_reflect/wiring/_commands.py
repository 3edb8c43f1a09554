"""Hook command lines, and the launchers that they name.

Codex and Hermes approve a hook by its exact text. So these forms must never change, and what does change
between installs, the program's path, is kept in a launcher.
"""

import re
import shlex

from ._model import MARK, Hook

TIMEOUT = 10
_IF_THERE = ["/bin/sh", "-c", '[ ! -x "$0" ] || exec "$0" "$@"']
_IF_EXIST = ["cmd.exe", "/d", "/c", "if", "exist"]
_OR_NOTHING = ["2>/dev/null", "||", "true"]
_PROGRAM = re.compile(r"(rem-reflect(?:-hook)?)(?:\.exe|\.cmd)?")
_WORD = re.compile(r"[\w=-]+")
_ORIGINAL = re.compile(
    r"""(?:\bsno(?:\.exe)?["'\\]*+\s++rem-reflect|rem-reflect\.m?[jt]s["'\\]*+)\s++recall"""
)


def for_shell(hook: Hook, event: str, agent: str) -> str:
    """For a POSIX shell, which on Windows is Git Bash."""
    return " ".join([shlex.quote(_slashed(hook)), event, "--agent", agent, *_OR_NOTHING])


def for_any(hook: Hook, event: str, agent: str) -> str:
    """Means the same whether a shell reads it or it is only split into words."""
    if hook.windows:
        return " ".join([*_IF_EXIST, *[f'"{_slashed(hook)}"'] * 2, event, "--agent", agent])
    return shlex.join([*_IF_THERE, hook.program, event, "--agent", agent])


def argv(hook: Hook) -> list[str]:
    """For an extension, which copes with a missing program itself. Node starts no batch file directly."""
    return [*_IF_EXIST, hook.program, hook.program] if hook.windows else [hook.program]


def is_ours(command: object) -> bool:
    """A command that only calls our hook. The owner's wrapper or pipeline around it is the owner's."""
    if not isinstance(command, str) or "rem-reflect" not in command:
        return False
    try:
        words = shlex.split(command)
    except ValueError:
        return False
    if words[:3] == _IF_THERE:
        words = words[3:]
    elif words[:5] == _IF_EXIST:
        words = words[6:]
    elif words[-3:] == _OR_NOTHING:
        words = words[:-3]
    program = _PROGRAM.fullmatch(words[0].replace("\\", "/").rpartition("/")[2]) if words else None
    if not program or not all(map(_WORD.fullmatch, words[1:])):
        return False
    return program[1] == "rem-reflect-hook" or words[1:2] == ["recall"]


def calls_original(settings: str) -> bool:
    """Whether the settings still run the hooks of `sno rem-reflect`."""
    return bool(_ORIGINAL.search(settings))


def launcher(program: str, store: str, *, windows: bool, is_hook: bool) -> str:
    """A script that starts `program` on `store`. A hook's exits 0 whatever became of the program."""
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


def _slashed(hook: Hook) -> str:
    return hook.program.replace("\\", "/") if hook.windows else hook.program
