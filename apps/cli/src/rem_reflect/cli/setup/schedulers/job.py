"""What the scheduler starts, and the part of this environment that it needs."""

import os
import shutil
import sys
import unicodedata

from rem_reflect.host import folders
from rem_reflect.wiring import Job

from ...context import Context
from ...refusal import Refused
from ..installers import program_command

# Only these are carried, so that no secret reaches a scheduler's files.
_PLACES = (
    "HOME", "REM_REFLECT_STORE", "SNO_PROFILE_DIR", "CLAUDE_CONFIG_DIR", "CODEX_HOME", "HERMES_HOME",
    "OPENCLAW_HOME", "OPENCLAW_STATE_DIR", "OPENCLAW_CONFIG_PATH", "PI_CODING_AGENT_DIR",
    "PI_CODING_AGENT_SESSION_DIR", "XDG_CONFIG_HOME", "XDG_DATA_HOME",
)  # fmt: skip
_NAMES = ("OMP_PROFILE", "OPENCLAW_PROFILE", "PI_CONFIG_DIR", "REFLECT_WINDOW_DAYS")
_PROGRAMS = (
    "claude",
    "codex",
    "cursor-agent",
    "hermes",
    "openclaw",
    "pi",
    "omp",
    "sno",
    "node",
    "bun",
    "git",
)
_SYSTEM_PATH = () if sys.platform == "win32" else ("/usr/local/bin", "/usr/bin", "/bin")


def daily_job(context: Context) -> Job:
    found = {name: folders.from_environment(name) for name in _PLACES}
    found |= {name: os.environ.get(name) for name in _NAMES} | {"PATH": _search_path()}
    job = Job(tuple(program_command(context)), {name: value for name, value in found.items() if value})
    for text in (*job.program, *job.environment.values()):
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text):
            raise Refused(f"{text!a} holds a character that a scheduler cannot take. Rename it.")
    return job


def _search_path() -> str:
    """Only the folders that hold a program we start, so that another shell gives the same job."""
    needed = {os.path.dirname(path) for path in map(shutil.which, _PROGRAMS) if path}
    listed = map(os.path.normpath, os.get_exec_path())
    kept = [folder for folder in listed if folder in needed and os.path.isabs(folder)]
    # fnm gives each shell a link of its own, which does not outlive the login.
    lasting = [os.path.realpath(folder) if "fnm_multishells" in folder else folder for folder in kept]
    return os.pathsep.join(dict.fromkeys([*lasting, *_SYSTEM_PATH]))
