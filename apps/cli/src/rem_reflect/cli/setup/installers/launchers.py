"""Scripts in the store that start our two programs. Agents call these, so a reinstall breaks no hook."""

import os
import shutil
import stat
import sys
import sysconfig
from pathlib import Path

from rem_reflect import proposals, wiring
from rem_reflect.host import hook_settings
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
    lessons = queue.having(context.db, [*proposals.IN_FORCE]) if has_store else []
    program = real_program(HOOK) if direct else path(context, HOOK)
    return wiring.Hook(
        str(program),
        _WINDOWS,
        guards=any(lesson.guard for lesson in lessons),
        permit=permit,
        home="" if direct else str(context.home.path),
        checks=frozenset(need for lesson in lessons for need in _check_needs(lesson)),
        posix_shell=not _WINDOWS or _has_git_bash(),
        slots=hook_settings.uses_slots(str(context.store)),
    )


def needs_of(lesson: proposals.Proposal) -> frozenset[wiring.Need]:
    """What the lesson's check and guard need of an agent's hooks. Empty if it has neither."""
    return _check_needs(lesson) | {"commands"} if lesson.guard else _check_needs(lesson)


def _check_needs(lesson: proposals.Proposal) -> frozenset[wiring.Need]:
    sentence = proposals.detail_of(lesson, proposals.LessonDetail).check if lesson.kind == "lesson" else None
    return wiring.check_needs(sentence) if sentence else frozenset()


def _has_git_bash() -> bool:
    """Whether Git Bash is where Claude Code looks: named by its variable, or beside `git`."""
    git = shutil.which("git")
    beside_git = [folder / "bin" / "bash.exe" for folder in Path(git).parents[:3]] if git else []
    named = Path(os.environ.get("CLAUDE_CODE_GIT_BASH_PATH", ""))
    return any(each.is_file() for each in [named, *beside_git])
