"""What the scheduler starts, and the part of this environment that it needs."""

import os
import shutil
import sys
import unicodedata

from rem_reflect.agents import AGENTS
from rem_reflect.host import folders
from rem_reflect.wiring import Job

from ...context import Context
from ...refusal import Refused
from ..installers import program_command

# Only these variables are passed on, so that no secret reaches a scheduler's files. Their order is part of
# those files, and a different one would make `setup --check` report a change.
_PATH_VARIABLES = (
    *("HOME", "REM_REFLECT_STORE", "SNO_PROFILE_DIR"),
    *(name for agent in AGENTS.values() for name in agent.place_variables),
    *("XDG_CONFIG_HOME", "XDG_DATA_HOME"),
)
_OTHER_VARIABLES = (
    *sorted(name for agent in AGENTS.values() for name in agent.name_variables),
    "REFLECT_WINDOW_DAYS",
)
_PROGRAMS = (*(agent.programs[0] for agent in AGENTS.values() if agent.programs), "sno", "node", "bun", "git")
_SYSTEM_PATH = () if sys.platform == "win32" else ("/usr/local/bin", "/usr/bin", "/bin")


def daily_job(context: Context) -> Job:
    found = {name: folders.from_environment(name) for name in _PATH_VARIABLES}
    found |= {name: os.environ.get(name) for name in _OTHER_VARIABLES} | {"PATH": _search_path()}
    job = Job(tuple(program_command(context)), {name: value for name, value in found.items() if value})
    for text in (*job.program, *job.environment.values()):
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text):
            raise Refused(f"{text!a} holds a character that a scheduler cannot take. Rename it.")
    return job


def _search_path() -> str:
    """The job's PATH: only the folders of programs that a run starts, so that any shell gives the same job."""
    needed = {os.path.dirname(path) for path in map(shutil.which, _PROGRAMS) if path}
    listed = map(os.path.normpath, os.get_exec_path())
    kept = [folder for folder in listed if folder in needed and os.path.isabs(folder)]
    # fnm gives each shell a link of its own, which is deleted at logout.
    lasting = [os.path.realpath(folder) if "fnm_multishells" in folder else folder for folder in kept]
    return os.pathsep.join(dict.fromkeys([*lasting, *_SYSTEM_PATH]))
