"""A line's simple commands as they were typed, for comparing one command with another."""

from ._patterns import lazy_pattern
from ._programs import ASSIGNMENT
from ._syntax import statements

_SCRIPT_FLAG = lazy_pattern(r"-[eilux]{0,4}c")
_SHELLS = frozenset({"sh", "bash", "zsh", "dash"})
# Programs that run the rest of their line, each with its options that take a value.
_WRAPPERS = {
    "sudo": ("-u", "-g"),
    "env": ("-u", "-C"),
    "nice": ("-n",),
    "timeout": ("-k", "-s"),
    "time": (),
    "nohup": (),
    "exec": (),
}


class Command:
    """One simple command, unquoted."""

    __slots__ = ("piped", "prefix", "words")

    def __init__(self, words: tuple[str, ...], prefix: tuple[str, ...] = (), piped: bool = False) -> None:
        self.words = words
        """The program and its arguments; never empty."""
        self.prefix = prefix
        """The assignments and wrappers before the program, as in `CI=1 sudo`."""
        self.piped = piped
        """Whether it reads the previous command's output."""

    def __repr__(self) -> str:
        return f"Command({self.words!r}, {self.prefix!r}, {self.piped!r})"


def split(line: str) -> list[Command]:
    """The simple commands of `line` in order. `bash -c SCRIPT` gives the script's commands."""
    commands = []
    for outer in _commands(line):
        words = outer.words
        if len(words) > 2 and words[0].rpartition("/")[2] in _SHELLS and _SCRIPT_FLAG.fullmatch(words[1]):
            commands += _commands(words[2])
        else:
            commands.append(outer)
    return commands


def _commands(line: str) -> list[Command]:
    typed = (each for each in statements(line) if not each.substituted and not each.function)
    return [command for each in typed if (command := _command(each.words, each.before == "|"))]


def _command(words: list[str], piped: bool) -> Command | None:
    """The words split into prefix and program, or None if they run no program."""
    at = 0
    wrapper = None
    while at < len(words):
        word = words[at]
        if word in _WRAPPERS:
            wrapper = word
        elif wrapper and word in _WRAPPERS[wrapper]:
            at += 1
        elif not (ASSIGNMENT.match(word) or (wrapper and (word[:1] == "-" or word[:1].isdigit()))):
            break
        at += 1
    if at >= len(words):
        return None
    rest = at + 1
    # These stand between git and its subcommand without changing what is run.
    while words[at] == "git" and rest < len(words) and words[rest] in ("-C", "--no-pager"):
        rest += 2 if words[rest] == "-C" else 1
    return Command((words[at], *words[rest:]), tuple(words[:at]), piped)
