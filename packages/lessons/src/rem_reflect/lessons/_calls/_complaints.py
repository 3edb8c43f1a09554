"""Reads a failed command's output for the phrases that programs use when they are invoked wrongly."""

import re
from collections.abc import Iterable
from typing import Literal, TypeAlias

from msgspec import Struct

Family: TypeAlias = Literal[
    "glob",  # the shell refused a pattern that matches nothing
    "bang",  # the shell put a backslash before `!`
    "chain",  # the shell has no `&&`
    "sed",  # BSD sed took its script for a backup suffix
    "binary",  # no such program
    "option",  # no such option
    "arity",  # too many arguments
    "task",  # no such subcommand, script or target
    "endpoint",  # no such URL
    "setup",  # always needs another runner, option, variable or folder
    "state",  # needs another option at some times only
    "path",  # no such file
    "usage",  # refused without saying why
    "verdict",  # it ran, and judged the code
    "transient",
    "unknown",
]

CUT = "[…]"
_LONGEST_LINE = 400
_LONGEST_QUOTE = 160


class Complaint(Struct, frozen=True, gc=False):
    family: Family
    quote: str
    phrase: str = ""
    """The fixed words of the message, as they were printed."""
    culprit: str = ""
    """What the message names."""


# Each row is a family, its phrases, and where the culprit stands: `@` is the phrase and `%` the culprit.
# The first row that fits wins. A phrase is literal, so that a substring test can rule most rows out.
_ROWS: tuple[tuple[Family, tuple[str, ...], str], ...] = (
    ("glob", ("no matches found",), "@: %"),
    ("bang", ("\\!=",), "@"),
    ("sed", ("invalid command code", "extra characters at the end of", "undefined label"), "^sed: .*@"),
    ("chain", ("is not a valid statement separator",), "'(?:&&|\\|\\|)' @"),
    ("binary", ("command not found", "fish: unknown command"), "@: %$"),
    ("binary", ("command not found",), "%: @"),
    ("binary", ("not found",), r"sh: (?:line )?(?:\d+: )?%: @$"),
    ("binary", ("is not recognized as",), "% @"),
    ("binary", ("was not found; run without arguments",), "^% @"),
    (
        "option",
        (
            *(
                f"{adjective} {noun}"
                for adjective in ("unknown", "unrecognized", "unrecognised", "invalid", "illegal", "no such")
                for noun in ("flag", "option", "switch", "arguments", "argument")
            ),
            "unknown shorthand flag",
            "unknown command-line option",
            "unexpected argument",
            "unexpected arguments",
            "found argument",
            "bad option",
            "flag provided but not defined",
            "cannot be found that matches parameter name",
        ),
        r"@(?:\(s\))?:? (?:-- )?%",
    ),
    ("arity", ("accepts at most", "too many arguments", "unexpected extra argument"), "@"),
    ("task", ("is not a git command", "is not a docker command"), "% @"),
    (
        "task",
        (
            "missing script",
            "no rule to make target",
            "unknown command",
            "unknown subcommand",
            "unrecognized subcommand",
            "no such command",
            "no such subcommand",
            "invalid choice",
            "unknown json field",
            "unknown lifecycle phase",
            "does not contain recipe",
            "couldn't find a script named",
            "script not found",
            "don't know how to build task",
        ),
        "@:? %",
    ),
    ("task", ("not found", "does not exist"), r"(?:task|command) (?=['\"])% @"),
    ("task", ("no task",), "@ (?:named )?% found"),
    ("endpoint", ("http 404", "http 405", "error: 404", "404 not found", "405 method not allowed"), "@"),
    (
        "setup",
        (
            "no module named",
            "externally-managed-environment",
            "attempted relative import",
            "no virtual environment found",
            "settings are not configured",
            "build constraints exclude",
            "matched no packages",
            "cannot find main module",
            "does not contain main module",
            "could not find `cargo.toml`",
            "requires the features",
            "could not determine which binary",
            "only accepted on the nightly",
            "could not read package.json",
            "no package.json",
            "unsupported url type",
            "this project is configured to use",
            "err_pnpm_adding_to_root",
            "eresolve",
            "unknown file extension",
            "cannot use import statement outside a module",
            "heap out of memory",
            "there is no pom in this directory",
            "does not contain a gradle build",
            "unsupported class file major version",
            "invalid target release",
            "java_home is not",
            "specify which project",
            "could not locate gemfile",
            "you have already activated",
            "no makefile found",
            "no configuration file provided",
            "is not a tty",
            "not a terminal",
            "no matching manifest",
            "permission denied while trying to connect",
            "running scripts is disabled",
            "codec can't",
            "required flag",
            "arguments are required",
            "required arguments were not provided",
            "missing option",
            "must be provided",
            "environment variable not",
        ),
        "@",
    ),
    ("setup", ("permission denied",), r"sh: (?:line \d+: )?\./\S{1,80}: @|@: \./"),
    ("state", ("has no upstream branch", "no tracking information", "need to specify how to reconcile"), "@"),
    ("path", ("no such file or directory",), "@: %$"),
    ("path", ("no such file or directory", "directory not found"), "%: (?:open: )?@"),
    ("path", ("did not match any file",), "% @"),
    ("path", ("unknown revision or path",), "%: @"),
    ("path", ("cannot find path", "can't open file", "file or directory not found"), "@:? %"),
    ("usage", ("usage:",), r"^\s?@"),
)
_CULPRIT = r"(?<![^\s:])(?P<culprit>[^\s]{1,300}?)(?=[:,.]?(?:\s|$))"

_VERDICT = re.compile(
    r"(?m)^(?:--- FAIL|FAILED |FAIL:|not ok |panic: |CONFLICT |test result: |Tests?:? +\d|Tests run: )"
    r"|AssertionError|\b\d{1,6} (?:passed|failed|failing|issues?|problems?|errors?)\b"
    r"|error(?:\[E| TS| CS)\d|\.\w{1,5}:\d{1,6}:\d{1,4}[: ]"
)
_TEST_MARKS = ("FAIL", "=== RUN", "test result: ", "AssertionError", " passed")
_TESTS_RAN = re.compile(r"(?m)^(?:--- FAIL|=== RUN|FAILED |test result: )|AssertionError|\b\d{1,6} passed")
_CAUSE = re.compile(
    r"(?i)operation not permitted|permission denied|read-only file system|could not resolve host"
    r"|command not found|(?:cannot|could not) (?:find|locate)|no module named"
)
_POSIX_NOT_FOUND, _CMD_NOT_FOUND = 127, 9009
_QUOTES = "'\"`‘’“”„«»「」"
_TRANSIENT = (
    "timed out",
    "timeout",
    "connection re",
    "econn",
    "could not resolve",
    "temporar",
    "rate limit",
    "try again",
    "already in use",
    ".lock",
    "http 5",
    "unavailable",
)


def diagnose(output: str) -> Complaint:
    """What a shell command's output complains of."""
    # Inside a test run, these phrases come from the code under test.
    if any(mark in output for mark in _TEST_MARKS) and _TESTS_RAN.search(output):
        return Complaint("verdict", "")
    lowered = output.lower()
    for family, phrases, layout in _ROWS:
        for phrase in phrases:
            if phrase in lowered and (complaint := _read(output, family, phrase, layout)):
                return complaint
    if _VERDICT.search(output):
        return Complaint("verdict", "")
    return Complaint("transient" if is_transient(output) else "unknown", headline(output))


def missing_program(output: str, exit_code: int | None, names: Iterable[str]) -> Complaint | None:
    """The complaint that one of `names` is no program, in whatever language the shell made it.

    The exit code says that a program is missing. The message sets its name apart with colons or quotes.
    """
    if exit_code not in (_POSIX_NOT_FOUND, _CMD_NOT_FOUND):
        return None
    for name in names:
        word = re.escape(name)
        layout = rf"[:：]\s*{word}\s*(?:[:：]|$)|[{_QUOTES}]\s?{word}\s?[{_QUOTES}]"
        if exit_code == _CMD_NOT_FOUND:
            layout += rf"|(?i:^{word}\b)"
        for line in _lines(output):
            if found := re.search(layout, line):
                phrase = line[found.end() :].strip() or line[: found.start()].rpartition(":")[2].strip()
                return Complaint("binary", line[:_LONGEST_QUOTE].rstrip(), phrase[:_LONGEST_QUOTE], name)
    return None


def cause(output: str) -> str:
    """The line that says what was denied or absent, or else the headline."""
    found = _CAUSE.search(output)
    return line_with(output, found[0]) if found else headline(output)


def line_with(output: str, phrase: str) -> str:
    """The first line that holds `phrase`, cut to the length of a quote; or the headline."""
    for line in _lines(output):
        if phrase in line:
            start = 0 if line.index(phrase) + len(phrase) <= _LONGEST_QUOTE else line.index(phrase)
            return line[start : start + _LONGEST_QUOTE].rstrip()
    return headline(output)


def is_transient(output: str) -> bool:
    lowered = output.lower()
    return any(phrase in lowered for phrase in _TRANSIENT)


def headline(output: str) -> str:
    """The line that best says what went wrong, as an exact substring."""
    lines = [line for line in _lines(output) if line and not line.startswith("Exit code")]
    errors = [line for line in lines if "error" in line.lower() or "fatal" in line]
    return next(iter(errors or lines), "")[:_LONGEST_QUOTE].rstrip()


def _lines(output: str) -> list[str]:
    return [line.strip()[:_LONGEST_LINE] for piece in output.split(CUT) for line in piece.splitlines()]


def _read(output: str, family: Family, phrase: str, layout: str) -> Complaint | None:
    pattern = "(?i)" + layout.replace("%", _CULPRIT).replace("@", re.escape(phrase))
    for line in _lines(output):
        at = line.lower().find(phrase)
        if at >= 0 and (found := re.search(pattern, line)):
            end = at + len(phrase)
            start = 0 if end <= _LONGEST_QUOTE else at
            culprit = (found.groupdict().get("culprit") or "").strip("'\"`‘’“”")
            return Complaint(family, line[start : start + _LONGEST_QUOTE].rstrip(), line[at:end], culprit)
    return None
