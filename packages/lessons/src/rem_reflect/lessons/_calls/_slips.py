"""Finds the shell commands in a session that were invoked wrongly, and the changed ones that then worked."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from rem_reflect.lessons._calls import _commands as commands
from rem_reflect.lessons._calls._commands import Words
from rem_reflect.lessons._calls._complaints import Complaint, diagnose
from rem_reflect.lessons._calls._safeguards import ways_around
from rem_reflect.lessons._calls._support import Occurrence, cite, worked
from rem_reflect.lessons._model import Call, Session
from rem_reflect.shell import Command, split

_CALLS_AHEAD = 12
_COMMANDS_AHEAD = 5
_CHORES = ("git", "gh", "rm", "mkdir", "cp", "mv", "touch", "chmod")


class Run(Struct, frozen=True, gc=False):
    words: Words
    prefix: Words = ()
    folder: str = ""
    """Where it was sent to run, if that was said."""


class Slip(Occurrence, frozen=True, gc=False):
    complaint: Complaint
    bad: Run
    good: Run | None = None
    related: bool = False
    """`good` visibly does the same job, and did not merely come next."""


def notice_slip(session: Session, index: int, complaint: Complaint) -> Slip | None:
    call = session.calls[index]
    found = _runs(session, call)
    cited = cite(session, call, complaint.quote)
    bad = _at_fault(found, complaint)
    # A program named by an absolute path is one machine's, and often a scratch build.
    if bad is None or commands.is_absolute(bad.words[0]):
        return None
    if complaint.family == "unknown" and commands.is_look(Command(bad.words)):
        return None
    if complaint.family == "option":
        option = _option(bad.words, complaint.culprit)
        complaint = Complaint("option" if option else "arity", complaint.quote, complaint.phrase, option)
    following = None
    for position, (command, run) in enumerate(_later_runs(session, index, complaint)):
        if (run.prefix + run.words, run.folder) == (bad.prefix + bad.words, bad.folder):
            return None
        goes_around = ways_around(run.prefix + run.words) - set(bad.prefix + bad.words)
        if _is_fix(complaint, bad, command, run):
            return None if goes_around else Slip(*cited, complaint, bad, run, related=True)
        if following is None and position < 3 and not goes_around and _is_other_task(complaint, bad, command):
            following = run
    return Slip(*cited, complaint, bad, following)


def notice_wrapped(session: Session, index: int, quote: str) -> Slip | None:
    """A slip for what looks like a red test or an outage, if a wrapper or a variable alone cured it."""
    slip = notice_slip(session, index, Complaint("unknown", quote))
    if slip is None or slip.good is None:
        return None
    same_ending = slip.good.words[-len(slip.bad.words) :] == slip.bad.words
    return slip if same_ending else None


def _runs(session: Session, call: Call) -> list[tuple[Command, Run]]:
    found = []
    folder = call.cwd or ""
    for command in split(call.target):
        if command.words[0] == "cd" and len(command.words) > 1:
            folder = command.words[1]
        else:
            inside = (
                folder.removeprefix(session.cwd).lstrip("/\\") if folder.startswith(session.cwd) else folder
            )
            found.append((command, Run(command.words, command.prefix, inside)))
    return found


def _at_fault(found: Sequence[tuple[Command, Run]], complaint: Complaint) -> Run | None:
    """The one simple command that the complaint is about."""
    culprit = complaint.culprit
    if complaint.family == "binary":
        for _, run in found:
            whole = run.prefix + run.words
            if culprit.lower() == run.words[0].lower():
                return run
            if culprit in run.prefix:
                return Run(whole[whole.index(culprit) :], (), run.folder)
        return None
    if culprit:
        suspects = [run for _, run in found if culprit in run.words[1:] or _option(run.words, culprit)]
        suspects += [run for _, run in found if culprit in ",".join(run.words).split(",")]
    else:
        suspects = [run for command, run in found if not commands.is_look(command)]
        suspects = suspects or [run for command, run in found if not command.piped]
    named = [run for run in suspects if f"{run.words[0]}:" in complaint.quote]
    suspects = named or suspects
    if culprit or len({commands.program(run.words) for run in suspects}) == 1:
        return next(iter(suspects), None)
    return None


def _option(words: Words, culprit: str) -> str:
    """The option that `culprit` names; messages often drop its dashes."""
    name = commands.name_of(culprit).lstrip("-")
    given = commands.options(words)
    for option in given:
        if option.lstrip("-") == name:
            return option
    bundled = len(name) == 1 and any(name in option and option[1] != "-" for option in given)
    return f"-{name}" if bundled else ""


def _later_runs(session: Session, index: int, complaint: Complaint) -> Iterator[tuple[Command, Run]]:
    """The commands that were accepted soon afterwards, before any file changed."""
    left = _COMMANDS_AHEAD
    for call in session.calls[index + 1 : index + 1 + _CALLS_AHEAD]:
        if call.kind == "edit" or not left:
            return
        if call.kind == "shell":
            left -= 1
            if worked(call) or (complaint.family != "unknown" and _was_judged(call)):
                yield from _runs(session, call)


def _was_judged(call: Call) -> bool:
    return call.outcome == "failed" and diagnose(call.output).family == "verdict"


def _is_fix(complaint: Complaint, bad: Run, command: Command, run: Run) -> bool:
    old, new = bad.words, run.words
    same_program = commands.program(old) == commands.program(new)
    if complaint.family in ("option", "arity", "usage"):
        asks_for_help = new[-1] in ("--help", "-h")
        return same_program and not asks_for_help and not _option(new, complaint.culprit)
    if complaint.family == "binary":
        return _stands_in_for_program(old, command)
    if set(old) <= set(new):
        return new[0] == old[0] or bool(commands.wrapper(new, old))
    if complaint.family == "unknown" or (_only_mentions(command) and not commands.is_install(old)):
        return False
    if new[0] in _CHORES and new[0] != old[0]:
        return False
    if complaint.family == "task":
        names = [word for word in new[1:] if " " not in word and not commands.is_file(word)]
        return any(complaint.culprit in name or _stem(name) == _stem(complaint.culprit) for name in names)
    shared = bool(commands.operands(old) & commands.operands(new))
    return shared or same_program or commands.program(old)[-1] in new[1:]


def _stands_in_for_program(old: Words, command: Command) -> bool:
    """Whether the command is the missing program by another name or route, or takes just its arguments.

    One that only shares an argument, as `nc db` does with `psql -h db`, is a probe or a workaround.
    """
    new = command.words
    if new[0] == old[0]:
        return False
    if len(old) > 1 and old[1:] in (new[1:], new):
        return old[-1] not in ("--version", "--help") or _is_respelt(old[0], new)
    if _only_mentions(command) and not commands.is_install(old):
        return False
    # A missing wrapper, such as `timeout`, was left off.
    unwrapped = old[-len(new) :] == new
    return unwrapped or _is_respelt(old[0], new) or bool(commands.wrapper(new, old))


def _is_respelt(name: str, new: Words) -> bool:
    return name in ("-".join(new[:2]), new[0].rstrip("0123456789."), new[0].rpartition("/")[2])


def _stem(word: str) -> str:
    return word.replace("-", "").replace(":", "").replace("_", "").rstrip("s").lower()


def _only_mentions(command: Command) -> bool:
    return commands.is_look(command) or commands.is_install(command.words)


def _is_other_task(complaint: Complaint, bad: Run, command: Command) -> bool:
    """Whether the runner that lacked a task was given another, as in `just check` after `just test`."""
    same_runner = command.words[0] == bad.words[0] and bad.words[0] not in _CHORES
    return complaint.family == "task" and same_runner and not _only_mentions(command)
