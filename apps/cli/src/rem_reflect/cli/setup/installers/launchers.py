"""Scripts in the store that start the two programs, so that entries which name them outlive a reinstall."""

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


def target(name: str) -> Path:
    """`pip install --user` puts programs outside the interpreter's own folder, but side by side."""
    file = f"{name}.exe" if _WINDOWS else name
    beside = Path(sys.argv[0]).resolve().with_name(file)
    return beside if beside.is_file() else Path(sysconfig.get_path("scripts"), file)


def content(context: Context, name: str) -> bytes:
    script = wiring.launcher(str(target(name)), str(context.store), windows=_WINDOWS, is_hook=name == HOOK)
    return script.encode(errors="surrogateescape")


def is_current(context: Context, name: str) -> bool:
    launcher = path(context, name)
    try:
        return launcher.read_bytes() == content(context, name) and (
            _WINDOWS or bool(launcher.stat().st_mode & 0o100)
        )
    except OSError:
        return False


def program_command(context: Context) -> list[str]:
    """Starts `rem-reflect` on this store, once `setup` has run."""
    return [str(path(context, PROGRAM))]


def hook(context: Context, *, direct: bool = False, permit: bool = True) -> wiring.Hook:
    """`direct` names the program itself, for an owner who merges by hand and has no launcher."""
    has_store = (context.store / database.FILE_NAME).exists()
    guards = has_store and any(lesson.guard for lesson in queue.having(context.db, [*proposals.IN_FORCE]))
    return wiring.Hook(str(target(HOOK) if direct else path(context, HOOK)), _WINDOWS, guards, permit)
