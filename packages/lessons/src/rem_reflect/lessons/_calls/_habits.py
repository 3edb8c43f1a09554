"""Lessons about the shell itself, whose cure is the same whatever the command was."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from rem_reflect.lessons._calls._commands import is_absolute
from rem_reflect.lessons._calls._complaints import Complaint
from rem_reflect.lessons._calls._support import Occurrence, by_sessions, evidence, grouped, sessions
from rem_reflect.lessons._model import Draft, Session, Signature


class Habit(Occurrence, frozen=True, gc=False):
    name: str


class _Cure(Struct, frozen=True):
    trigger: str
    advice: str
    error: str
    confidence: tuple[float, float, float]


_CURES = {
    "stale-cd": _Cure(
        "running a command after cd into a subfolder",
        "The shell stays where the last `cd` left it, so paths from the project root then fail. "
        "Stay at the root and pass paths, or use a subshell: `(cd dir && command)`.",
        "",
        (0.0, 0.0, 0.88),
    ),
    "glob": _Cure(
        "passing a URL or pattern with * or ? to a command",
        "The shell is zsh, which aborts a command when an unquoted `*`, `?` or `[` matches no file. "
        "Quote URLs and patterns, and use `find` for files that may be absent.",
        "no matches found",
        (0.0, 0.0, 0.75),
    ),
    "bang": _Cure(
        "writing != in a jq filter or an inline script",
        "The shell here turns `!=` into `\\!=`, which does not parse. "
        "Negate an equality instead (in jq, `select(.a == 1 | not)`), or put the script in a file.",
        "\\!=",
        (0.0, 0.7, 0.85),
    ),
    "sed": _Cure(
        "editing a file in place with sed",
        "`sed` is the BSD version here, whose `-i` needs a suffix. Write `sed -i '' SCRIPT FILE`.",
        "sed: 1: ",
        (0.0, 0.82, 0.92),
    ),
    "chain": _Cure(
        "chaining shell commands",
        "The shell is Windows PowerShell, which has no `&&` or `||`. Chain with `;` and test `$?`.",
        "is not a valid statement separator",
        (0.6, 0.85, 0.92),
    ),
}


def is_stale_cd(session: Session, index: int, complaint: Complaint) -> bool:
    """Whether a path from the root was used in the subfolder that an earlier `cd` had entered."""
    cwd = session.calls[index].cwd
    if not cwd or not cwd.startswith(session.cwd):
        return False
    entered = cwd[len(session.cwd) :].replace("\\", "/").strip("/").split("/")
    path = complaint.culprit.removeprefix(cwd + "/").replace("\\", "/").removeprefix("./")
    if is_absolute(path) or path.partition("/")[0] not in entered:
        return False
    return any(call.kind == "shell" and "cd " in call.target for call in session.calls[:index])


def habit_lessons(habits: Sequence[Habit]) -> Iterator[Draft]:
    for name, group in grouped(habits, lambda habit: habit.name).items():
        cure = _CURES[name]
        signature = Signature(f"shell:{name}", error=cure.error)
        confidence = by_sessions(sessions(group), *cure.confidence)
        yield Draft("command-fix", signature, cure.trigger, cure.advice, evidence(group), confidence)
