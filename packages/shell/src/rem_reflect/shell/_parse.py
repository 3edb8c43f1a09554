"""Finds the programs that a line runs, each with the setting that it runs in."""

from itertools import pairwise

from ._programs import ASSIGNMENT, Words, after_launcher, base_name, folders_named, help_option, script_of
from ._shell_state import ShellState
from ._syntax import Statement, statements

_MAX_LAUNCHERS = 8
_MAX_SCRIPT_DEPTH = 4


class Invocation:
    """One run of a program."""

    __slots__ = (
        "after", "before", "documents", "exported", "folder", "launchers", "redirects", "sourced",
        "substituted", "variables", "words",
    )  # fmt: skip

    def __init__(self, words: Words, launchers: tuple[Words, ...], statement: Statement, state: ShellState):
        self.words = words
        """The program and its arguments, unquoted; never empty. A bare redirection has the program `:`."""
        self.launchers = launchers
        """What runs it, outermost first, each with its options: `(("sudo", "-u", "db"), ("uv", "run"))`."""
        self.variables: dict[str, str] = {}
        """Those set for this command alone, as in `CI=1 make` or `env CI=1 make`."""
        self.exported = state.exported
        """Those that it inherits from earlier on the line."""
        self.sourced = state.sourced
        """The files sourced earlier, and steps with a like effect, such as `nvm use 22`."""
        self.folder = state.folder
        """Where it runs: `""` where the line starts, else a path from there, `/` or `~`. None if unknown."""
        self.before = statement.before
        """What joins it to the command before: `&&`, `||`, `|`, `&`, `;` (also for a newline) or nothing."""
        self.after = statement.after
        """The same for the command after it."""
        self.redirects = tuple(statement.redirects)
        """Each operator with its target, as in `("2>", "errors.log")`."""
        self.documents = tuple(statement.documents)
        """The text of its here-documents."""
        self.substituted = statement.substituted
        """Whether it is inside `$(...)`, backticks or `<(...)`."""

    @property
    def help_option(self) -> str:
        """The option that makes it only print its help or version, or an empty string."""
        return help_option(self.words)

    @property
    def written(self) -> Words:
        """The targets of the redirections that write to a file."""
        return tuple(
            target
            for operator, target in self.redirects
            if ">" in operator
            and not target.startswith("/dev/")
            and not (operator.endswith("&") and (target.isdigit() or target == "-"))
        )

    def __repr__(self) -> str:
        return f"Invocation({self.words!r}, launchers={self.launchers!r}, folder={self.folder!r})"


def parse(line: str) -> list[Invocation]:
    """The programs that `line` runs, in order. It accepts any text.

    `bash -c SCRIPT` gives the script's commands, with `bash -c` among their launchers. A function's commands
    come once, where it is first called.
    """
    return _Script((), 0).run(statements(line), ShellState())


class _Script:
    def __init__(self, launchers: tuple[Words, ...], depth: int) -> None:
        self._launchers, self._depth = launchers, depth
        self._functions: dict[str, list[Statement]] = {}
        self._calls_open = 0

    def run(self, body: list[Statement], outermost: ShellState) -> list[Invocation]:
        found: list[Invocation] = []
        states: dict[tuple[int, ...], ShellState] = {(): outermost}
        for statement in body:
            if statement.function and not self._calls_open:
                self._functions.setdefault(statement.function, []).append(statement)
                continue
            state = outermost
            for depth in range(1, len(statement.subshells) + 1):
                subshell = statement.subshells[:depth]
                state = states[subshell] = states.get(subshell) or state.copy()
            # Each part of a pipeline, and a background job, has a shell of its own.
            apart = statement.before == "|" or statement.after in ("|", "&")
            found += self._run_statement(statement, state.copy() if apart else state)
        return found

    def _run_statement(self, statement: Statement, state: ShellState) -> list[Invocation]:
        words = _expanded(statement.words, state)
        start = next((at for at, word in enumerate(words) if not ASSIGNMENT.match(word)), len(words))
        if start == len(words):
            for word in words:
                state.assign(word)
            return [Invocation((":",), self._launchers, statement, state)] if statement.redirects else []
        if words[start] in self._functions and self._calls_open < _MAX_SCRIPT_DEPTH:
            body, self._functions[words[start]] = self._functions[words[start]], []
            self._calls_open += 1
            found = self.run(body, _with_variables(state, words[:start]) if start else state)
            self._calls_open -= 1
            return found
        launchers, program = _launchers_and_program(words[start:])
        assignments = (*words[:start], *(w for each in launchers for w in each if ASSIGNMENT.match(w)))
        call = Invocation(program, self._launchers + launchers, statement, state)
        call.variables = dict(word.split("=", 1) for word in assignments)
        for part in (*launchers, program):
            for folder in folders_named(part):
                call.folder = state.folder_at(call.folder, folder)
            if part[0] == "env" and (unset := {b for a, b in pairwise(part) if a == "-u"}):
                call.exported = {name: value for name, value in call.exported.items() if name not in unset}
        state.run(program)
        script = script_of(program) if self._depth < _MAX_SCRIPT_DEPTH else None
        if script is None:
            return [call]
        inner = state if program[0] == "eval" else _with_variables(state, assignments)
        inner.folder = call.folder
        return self._run_script(script, call, inner)

    def _run_script(self, script: str, call: Invocation, state: ShellState) -> list[Invocation]:
        shell = (base_name(call.words[0]), "-c")
        found = _Script((*call.launchers, shell), self._depth + 1).run(statements(script), state)
        if not found:
            return [call]
        found[0].before, found[-1].after = call.before, call.after
        found[-1].redirects += call.redirects
        for each in found:
            each.substituted = each.substituted or call.substituted
        return found


def _expanded(words: list[str], state: ShellState) -> Words:
    """The words, with its value for a variable that starts a word. A value of options is split."""
    found = []
    for word in words:
        value = state.expanded(word) if word.startswith("$") else word
        found += value.split() if value != word and value.startswith("-") else [value]
    return tuple(found)


def _launchers_and_program(words: Words) -> tuple[tuple[Words, ...], Words]:
    launchers: list[Words] = []
    at = 0
    while len(launchers) < _MAX_LAUNCHERS and (end := after_launcher(words, at)) > at:
        launchers.append(words[at:end])
        at = end
    return tuple(launchers), words[at:]


def _with_variables(state: ShellState, assignments: Words) -> ShellState:
    inner = state.copy()
    for word in assignments:
        inner.assign(word, export=True)
    return inner
