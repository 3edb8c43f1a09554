"""Scripts in the store that start our two programs. Agents call these, so a reinstall breaks no hook."""

import stat
import sys
import sysconfig
from pathlib import Path

from rem_reflect import proposals, wiring
from rem_reflect.store import database, queue

from ...context import Context

HOOK, PROGRAM = "rem-reflect-hook", "rem-reflect"
_WINDOWS = sys.platform == "win32"


def path(context: Context, name: str) -> Path:
    return context.store / "bin" / (f"{name}.cmd" if _WINDOWS else name)


def real_program(name: str) -> Path:
    """The installed program that a launcher starts.

    It is looked for beside the running program first, since `pip install --user` puts programs outside
    the interpreter's own folder.
    """
    file = f"{name}.exe" if _WINDOWS else name
    beside = Path(sys.argv[0]).resolve().with_name(file)
    return beside if beside.is_file() else Path(sysconfig.get_path("scripts"), file)


def content(context: Context, name: str) -> bytes:
    script = wiring.launcher(
        str(real_program(name)), str(context.store), windows=_WINDOWS, is_hook=name == HOOK
    )
    return script.encode(errors="surrogateescape")


def is_current(context: Context, name: str) -> bool:
    launcher = path(context, name)
    try:
        is_executable = _WINDOWS or bool(launcher.stat().st_mode & stat.S_IXUSR)
        return is_executable and launcher.read_bytes() == content(context, name)
    except OSError:
        return False


def program_command(context: Context) -> list[str]:
    """The command that starts `rem-reflect` on this store, once `setup` has run."""
    return [str(path(context, PROGRAM))]


def hook(context: Context, *, direct: bool = False, permit: bool = True) -> wiring.Hook:
    """How agents should call our hook. With `direct` they call the program itself, not its launcher."""
    has_store = (context.store / database.FILE_NAME).exists()
    guards = has_store and any(lesson.guard for lesson in queue.having(context.db, [*proposals.IN_FORCE]))
    program = real_program(HOOK) if direct else path(context, HOOK)
    return wiring.Hook(str(program), _WINDOWS, guards, permit, "" if direct else str(context.home.path))
