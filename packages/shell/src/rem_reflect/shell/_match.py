"""Decides whether a command line holds a known bad command. Where that cannot be told, it does not."""

from functools import lru_cache

from rem_reflect.shell._wildcards import matches_stars

from ._parse import Invocation, parse
from ._programs import WRAPPERS, Words, base_name, program_name, subcommand_at

_ENVIRONMENT_ERRORS = ("command not found", "no module named", "cannot find module", "is not recognized")
_INSTALLS = frozenset({"install", "reinstall", "add", "i", "ci", "sync", "develop", "link", "enable"})
_INSTALLERS = frozenset({
    "pip", "pip3", "pipx", "uv", "poetry", "pdm", "pipenv", "conda", "mamba", "micromamba", "npm", "pnpm",
    "yarn", "bun", "corepack", "gem", "bundle", "cargo", "rustup", "go", "brew", "apt", "apt-get", "apk", "dnf",
    "yum", "snap", "winget", "choco", "scoop", "mise", "asdf", "nvm", "pyenv", "make", "composer",
})  # fmt: skip
_PROBES = ("command", "which", "type", "hash", "where", "Get-Command")

# A line is tried against many lessons in a row.
_parsed = lru_cache(maxsize=64)(parse)


def matches(
    command_line: str,
    program: tuple[str, ...] | list[str],
    wrong: tuple[str, ...] | list[str] = (),
    missing: tuple[str, ...] | list[str] = (),
) -> bool:
    """Whether the line runs a command that starts with `program`, has all of `wrong` and none of `missing`.

    In `wrong` and `missing`, `*` matches anything, and `--flag` also matches `--flag=value`. Both see the
    command's launchers and variables, so `sudo` or `CI=*` can be what is missing. `program` may be a wrapper
    such as `timeout`. An empty `program` matches nothing. `Mistake` says which lines hold their own fix.
    """
    return bool(Mistake(program, wrong, missing).made_in(command_line))


class Mistake:
    """A bad command. `key`, `error` and `fix` are those of a lesson's signature, and say what cures it.

    A missing program or variable is cured by a launcher, or by an earlier step that sources, activates or
    installs something. A wrong option or task is not, and nothing cures a forbidden command.
    """

    def __init__(
        self,
        program: tuple[str, ...] | list[str],
        wrong: tuple[str, ...] | list[str] = (),
        missing: tuple[str, ...] | list[str] = (),
        *,
        key: str = "",
        error: str = "",
        fix: str = "",
    ) -> None:
        self._program, self._wrong, self._missing, self._fix = tuple(program), wrong, missing, fix
        self._forbidden = key.startswith("blocked:")
        self._lacks_option = any(word.startswith("-") for word in missing)
        self._lacks_variable = any("=" in word and not word.startswith("-") for word in missing)
        whole_program = bool(wrong) and not missing and set(wrong) <= set(program)
        absent = len(program) == 1 or any(sign in error.lower() for sign in _ENVIRONMENT_ERRORS)
        self._lacks_program = whole_program and absent and not self._forbidden
        in_arguments = self._lacks_option or not set(wrong) <= set(program)
        self._survives_launchers = self._forbidden or (in_arguments and not self._lacks_variable)

    def made_in(self, line: str) -> list[Invocation]:
        """The commands of `line` that make the mistake, in whichever folder they run."""
        if not self._program or program_name(self._program[0]) not in line:
            return []
        found, calls = [], _parsed(line)
        for at, call in enumerate(calls):
            if self._is_made_by(call) and not self._has_alternative(calls, at):
                found.append(call)
            if self._prepares(call):
                break
        return found

    def _is_made_by(self, call: Invocation) -> bool:
        if not self._runs_program(call):
            return False
        if (option := call.help_option) and option not in (*self._program, *self._wrong):
            return False
        if (self._lacks_program or self._lacks_variable) and call.sourced:
            return False
        variables = call.exported | call.variables
        if self._lacks_program and "PATH" in variables:
            return False
        # A variable that the line does not set may hold the option.
        if self._lacks_option and any(word.startswith(("$", "`")) and "/" not in word for word in call.words):
            return False
        words = (
            *(f"{name}={value}" for name, value in variables.items()),
            *(word for launcher in call.launchers for word in launcher),
            *call.words,
            program_name(call.words[0]),
            *(program_name(launcher[0]) for launcher in call.launchers),
        )
        # Some programs take options from a variable, as in `GOFLAGS=-race`.
        options = tuple(word for value in variables.values() for word in value.split() if word[0] == "-")
        joined = tuple(word for word in call.words if word not in self._wrong)
        return all(_has_word(words, each) for each in self._wrong) and not any(
            _has_word(words + options, each) or _has_short_option(joined, each) for each in self._missing
        )

    def _runs_program(self, call: Invocation) -> bool:
        """Whether the program is the command's own, or one of its launchers."""
        parts = (*call.launchers, call.words)
        for at, part in enumerate(parts):
            name = program_name(part[0])
            if name == program_name(self._program[0]):
                words = tuple(word for each in parts[at:] for word in each)
                rest = self._program[1:]
                if rest in (words[1:][: len(rest)], words[subcommand_at(words) :][: len(rest)]):
                    return True
            is_shell = part[1:] == ("-c",)
            if not (base_name(name) in WRAPPERS or is_shell or self._survives_launchers):
                return False
        return False

    def _prepares(self, call: Invocation) -> bool:
        """Whether the command may supply what is lacking to those after it, or checks that it is there."""
        name, arguments = base_name(call.words[0]), call.words[1:]
        if not (self._lacks_program or self._lacks_variable):
            return False
        if name in _INSTALLERS and (not _INSTALLS.isdisjoint(arguments[:3]) or call.words == ("yarn",)):
            return True
        if not self._lacks_program:
            return False
        if name in _PROBES:
            is_silenced = any(
                target == "/dev/null" and ">" in op and op != "2>" for op, target in call.redirects
            )
            return self._program[0] in arguments and (call.after in ("&&", "||") or is_silenced)
        return name in ("alias", "ln") and any(
            base_name(word.partition("=")[0]) == self._program[0] for word in arguments
        )

    def _has_alternative(self, calls: list[Invocation], at: int) -> bool:
        """Whether the fix is on the other side of an `||`, as in `python x || python3 x`."""
        call = calls[at]
        others = calls[at - 1 : at] if call.before == "||" else []
        others += calls[at + 1 : at + 2] if call.after == "||" else []
        if self._forbidden or not others or not (fixes := _parsed(self._fix)):
            return False
        fix = fixes[-1].words
        return any(other.words[: len(fix)] == fix and not self._is_made_by(other) for other in others)


def _has_short_option(words: Words, option: str) -> bool:
    """Whether an option such as `-n` is joined to others or to its value, as in `-xn` or `-n4`."""
    if len(option) != 2 or option[0] != "-":
        return False
    return any(
        word.startswith(option) or (word[:1] == "-" and word[1:].isalpha() and option[1] in word)
        for word in words
    )


def _has_word(words: tuple[str, ...], pattern: str) -> bool:
    if "*" in pattern:
        return any(matches_stars(pattern, word) for word in words)
    if pattern.startswith("-"):
        return any(pattern in (word, word.partition("=")[0]) for word in words)
    return pattern in words
