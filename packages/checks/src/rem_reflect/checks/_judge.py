"""Judges one event against checks. Hooks and the replay of history both call `judge`."""

from __future__ import annotations

from rem_reflect import shell

from . import _commands as commands
from . import _globs as globs
from . import _log as log
from ._edits import patch_edits, shell_edits
from ._events import Command, Edit, Event, Finish, Patch, Prompt, Result, Skill, Start
from ._sentences import Check
from ._steps import is_owed, is_owed_at_finish, mark

Checks = list[Check] | tuple[Check, ...]

# A line with none of these edits no file that can be told.
_SIGNS_OF_EDITS = (
    ">", "sed", "perl", "tee", "rm", "mv", "cp", "touch", "truncate", "unlink", "patch", "del", "-item",
    "-content", "out-file",
)  # fmt: skip
_CANNOT_FAIL = ("echo", "printf", "true")


class Outcome:
    """A chance to keep or break one check."""

    __slots__ = ("broken", "check", "remedy", "subject")

    def __init__(self, check: Check, broken: bool, subject: str = "", remedy: str = "") -> None:
        self.check, self.broken = check, broken
        self.subject = subject
        """The one command that was judged, or the path from the root. Empty at the end of a turn."""
        self.remedy = remedy if broken else ""
        """What the agent should do, as a sentence."""

    def __repr__(self) -> str:
        return f"Outcome({self.check!r}, {self.broken!r}, {self.subject!r}, {self.remedy!r})"


class Judgement:
    """What `judge` found."""

    __slots__ = ("note", "outcomes", "state")

    def __init__(self, state: str, note: str, outcomes: list[Outcome]) -> None:
        self.state = state
        """The state to judge the next event with."""
        self.note = note
        """What the event adds to the state: whole lines, or mostly nothing. All notes joined are a state too."""
        self.outcomes = outcomes
        """One for each check that had a chance."""

    @property
    def breaks(self) -> list[Outcome]:
        return [each for each in self.outcomes if each.broken]


def judge(checks: Checks, state: str, event: Event) -> Judgement:
    """The chances and breaks in `event`, and the state after it. A session's first state is `""`.

    A call is taken to run. If it is stopped, drop its judgement's state, or judge a `Result` with `ran=False`.
    """
    hearing = _Hearing([check for check in checks if _concerns(check, event)], state, event)
    if hearing.checks:
        hearing.hear()
    return Judgement(log.extended(state, hearing.note), hearing.note, list(hearing.outcomes.values()))


def matters(checks: Checks, event: Event) -> bool:
    """False if `judge` would find and note nothing in any state. It parses no command line."""
    return any(_concerns(check, event) for check in checks)


def _concerns(check: Check, event: Event) -> bool:
    if isinstance(event, Command):
        if check.mistake:
            return True
        named = (check.command, check.target if check.step == "run" else "")
        signs = [commands.program_of(each) for each in named if each]
        line = event.line.lower()
        return any(sign in line for sign in (*signs, *(_SIGNS_OF_EDITS if _sees_edits(check) else ())))
    if isinstance(event, Edit | Patch):
        return _sees_edits(check)
    if isinstance(event, Skill):
        return check.step == "use skill" and _skill_name(check.target) == _skill_name(event.name)
    if isinstance(event, Finish):
        return check.at_finish and not event.interrupted
    if isinstance(event, Result) and event.ran and event.ok is not False:
        return False
    return check.form == "before"


def _sees_edits(check: Check) -> bool:
    return bool(check.glob) or check.step == "edit" or check.at_finish


def _skill_name(name: str) -> str:
    """The name without a slash command's sign or its plugin."""
    return name.lstrip("/$").rpartition(":")[2].lower()


class _Hearing:
    """Collects the outcomes and notes of one event."""

    def __init__(self, checks: list[Check], state: str, event: Event) -> None:
        self.checks, self._state, self._event = checks, state, event
        self.outcomes: dict[Check, Outcome] = {}
        self.note = ""

    def hear(self) -> None:
        event = self._event
        if isinstance(event, Command):
            self._hear_command(event)
        elif isinstance(event, Edit | Patch):
            edits = [event] if isinstance(event, Edit) else patch_edits(event.text)
            self._write(self._hear_edits(self.checks, edits, event.folder, log.STEP))
        elif isinstance(event, Skill):
            self._write([mark(log.STEP, check) for check in self.checks])
        elif isinstance(event, Start):
            self._write([mark(log.WATCHED, check) for check in self.checks])
        elif isinstance(event, Prompt):
            self._write([log.PROMPT])
        elif isinstance(event, Result) and log.has_call(self._state, event.call):
            self.note = log.line(event.call, "", [log.FAILED if event.ran else log.STOPPED])
        elif isinstance(event, Finish):
            self._hear_finish()

    def _write(self, marks: list[str]) -> None:
        line = log.line(self._event.call, self._event.root, marks)
        if not self.note.endswith(line):
            self.note += line

    def _record(self, check: Check, broken: bool, subject: str, remedy: str) -> None:
        """Keeps the check's first break, or else its first chance."""
        if check not in self.outcomes or (broken and not self.outcomes[check].broken):
            self.outcomes[check] = Outcome(check, broken, subject, remedy)

    def _hear_finish(self) -> None:
        marks = []
        for check in self.checks:
            if (owed := is_owed_at_finish(check, self._state)) is not None:
                self._record(check, owed, "", _step_remedy(check))
                marks.append(mark(log.BROKEN if owed else log.COUNTED, check))
        self._write(marks)

    def _hear_edits(self, checks: list[Check], edits: list[Edit], folder: str | None, step: str) -> list[str]:
        """The marks that the edits leave, with `step` as the mark for an `edit` step."""
        root, marks = self._event.root, []
        any_case = globs.is_windows(root)
        for edit in edits:
            if not (path := globs.from_root(edit.path, folder, root)):
                continue
            place = path + "/" if edit.path.endswith("/") else path
            for check in checks:
                named = not check.glob or globs.matches(check.glob, place, any_case=any_case)
                if check.form == "never edit":
                    self._record(check, named, path, f"Leave `{path}` as it is.")
                elif check.form == "never write" and named and edit.added is not None:
                    adds = edit.added.count(check.text) > edit.removed.count(check.text)
                    self._record(check, adds, path, f"Leave `{check.text}` out of `{path}`.")
                elif check.step == "edit" and globs.matches(check.target, place, any_case=any_case):
                    marks.append(mark(step, check))
                elif check.form == "before" and named and (check.glob or check.at_finish):
                    marks.append(mark(log.CHANGED, check))
        return list(dict.fromkeys(marks))

    def _hear_command(self, event: Command) -> None:
        for check in self.checks:
            if check.mistake and (made := check.mistake.made_in(event.line)):
                self._record(check, True, " ".join(made[0].words), "Use the lesson's fix.")
        checks = [check for check in self.checks if not check.mistake]
        calls = commands.invocations(event.line, event.powershell) if checks else []
        # The steps that ran on this line, but that the current command does not wait on to succeed.
        unchained: set[Check] = set()
        earlier: set[Check] = set()
        stops_on_failure = event.powershell or _tests_results(event.line)
        decisive = _last_that_may_fail(calls)
        for at, call in enumerate(calls):
            if call.before in (";", "||", "&") and not (call.substituted or stops_on_failure):
                unchained |= earlier
            folder = None if call.folder is None else shell.folder_after(event.folder, call.folder)
            steps = [c for c in checks if c.step == "run" and commands.runs(c.target, call, generous=True)]
            for check in checks:
                if check.command and check not in steps:
                    self._hear_call(check, call, folder, check in unchained)
            edits = shell_edits(call, calls[at - 1] if at and call.before == "|" else None)
            others = [check for check in checks if check not in steps] if edits else []
            marks = self._hear_edits(others, edits, folder, log.STEP_AMONG_OTHERS)
            self._write(
                marks + [mark(log.STEP if at == decisive else log.STEP_AMONG_OTHERS, c) for c in steps]
            )
            earlier.update(steps)
            unchained.difference_update(steps)

    def _hear_call(self, check: Check, call: shell.Invocation, folder: str | None, unchained: bool) -> None:
        if not commands.runs(check.command, call):
            if check.form == "never run" and not check.option and commands.runs_program(check.command, call):
                self._record(check, False, _subject(call), "")
            return
        subject = _subject(call)
        is_real = "--dry-run" not in call.words or "--dry-run" in check.sentence
        spelling = check.option.split("|")[0].strip()
        if check.form == "run with":
            broken = is_real and not commands.has(check.option, call, generous=True)
            self._record(check, broken, subject, f"Run `{check.command}` with `{spelling}`.")
        elif check.form == "never run" and check.option:
            broken = is_real and commands.has(check.option, call)
            self._record(check, broken, subject, f"Run `{check.command}` without `{check.option}`.")
        elif check.form == "never run":
            self._record(check, is_real, subject, f"Do not run `{check.command}`.")
        elif is_real and not self._is_elsewhere(folder) and not _only_deletes_branch(check, call):
            state = self._state + self.note
            if unchained:
                sole, among_others = (f"\t{mark(kind, check)}" for kind in (log.STEP, log.STEP_AMONG_OTHERS))
                state = self._state + self.note.replace(sole, "").replace(among_others, "")
            if (owed := is_owed(check, state, self._event.root)) is not None:
                advice = " Join them with `&&`, so that a failure stops the rest." if unchained else ""
                self._record(check, owed, subject, _step_remedy(check) + advice)

    def _is_elsewhere(self, folder: str | None) -> bool:
        """Whether a command runs outside the checkout, or where it runs cannot be told."""
        return folder is None or globs.from_root(folder, "", self._event.root) is None


def _only_deletes_branch(check: Check, call: shell.Invocation) -> bool:
    """Whether the call is a push that sends no work, so that no step is owed before it."""
    return check.command == "git push" and "--delete" in call.words


def _subject(call: shell.Invocation) -> str:
    launchers = [each for each in call.launchers if each[1:] != ("-c",)]
    return " ".join(word for part in (*launchers, call.words) for word in part)


def _tests_results(line: str) -> bool:
    """Whether the line has a way other than `&&` to stop after a failure."""
    return any(
        sign in line for sign in ("set -e", "$?", "; then", "\nthen", "|| exit", "LASTEXITCODE", "PIPESTATUS")
    )


def _last_that_may_fail(calls: list[shell.Invocation]) -> int:
    """The position of the command that a failure of the whole line is put down to."""
    at = len(calls) - 1
    while at > 0 and calls[at].before == "&&" and calls[at].words[0] in _CANNOT_FAIL:
        at -= 1
    return at


def _step_remedy(check: Check) -> str:
    moment = f"`{check.command}`" if check.command else "you finish"
    reason = f", because `{check.glob}` changed" if check.glob else ""
    return f"{check.step.capitalize()} `{check.target}` before {moment}{reason}."
