"""`learn` inside an agent's sandbox, which may read the store but not write it."""

import os
import shlex
import sqlite3
import tempfile
from collections.abc import Sequence

from rem_reflect.store import dossiers
from rem_reflect.store.database import is_denied

from ..context import Context


def can_write(context: Context) -> bool:
    try:
        dossiers.try_writing(context.db)
    except sqlite3.Error as error:
        if not is_denied(error):
            raise
        return False
    except OSError:
        return False
    return True


def command_for_the_owner(source: str, answer: str, flags: Sequence[str]) -> str:
    """A shell command that gives the same answer. One from standard input is saved to a file first."""
    command = shlex.join(["rem-reflect", "learn", *flags, "--answer"])
    if source != "-":
        return f"{command} {shlex.quote(os.path.abspath(source))}"
    try:
        with tempfile.NamedTemporaryFile(prefix="rem-reflect-answer-", suffix=".json", delete=False) as file:
            file.write(answer.encode())
    except OSError:
        return f"printf %s {shlex.quote(answer)} | {command} -"
    return f"{command} {shlex.quote(file.name)}"
