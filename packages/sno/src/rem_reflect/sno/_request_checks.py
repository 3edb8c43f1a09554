"""Recognising commands that test, lint, build or commit, and reading a test runner's summary."""

import re
from collections.abc import Sequence
from itertools import pairwise

from rem_reflect import shell

_PROGRAMS = {
    "test": "pytest py.test unittest tox nox jest vitest mocha ava rspec phpunit pest ctest bats",
    "typecheck_lint": "tsc vue-tsc mypy pyright basedpyright ruff flake8 pylint eslint biome oxlint rubocop "
    "golangci-lint staticcheck shellcheck phpstan swiftlint ktlint",
    "build": "webpack ninja msbuild javac rustc",
}
_TASKS = {
    "test": "test tests t nextest verify",
    "typecheck_lint": "lint typecheck type-check clippy vet analyze",
    "build": "build compile package assemble --build",
}
_BY_PROGRAM = {name: kind for kind, names in _PROGRAMS.items() for name in names.split()}
_BY_TASK = {name: kind for kind, names in _TASKS.items() for name in names.split()}
_SCRIPT_RUNNERS = ("npm", "pnpm", "yarn", "bun")
_TAKE_ONE_TASK = (
    *_SCRIPT_RUNNERS,
    *("cargo", "go", "dotnet", "deno", "swift", "mix", "bazel", "cmake", "playwright", "vite", "next"),
    *("flutter", "dart", "zig", "rails", "turbo", "nx", "composer"),
)
_TAKE_TASKS = ("make", "just", "rake", "mvn", "mvnw", "gradle", "gradlew", "sbt")
_LAUNCHERS = {
    ("npx",), ("bunx",), ("uvx",), ("python", "-m"), ("py", "-m"), ("bundle", "exec"),
    *((name, "run") for name in ("uv", "poetry", "pdm", "pipenv", "hatch")),
    *((name, verb) for name in _SCRIPT_RUNNERS for verb in ("exec", "dlx")),
}  # fmt: skip
_TAKE_A_VALUE = (
    "-C", "-c", "-F", "--filter", "--prefix", "--dir", "--cwd", "--workspace", "--with", "--project",
    "--directory", "--package", "--python", "--group", "--extra", "-p", "-pl", "-f", "-x",
)  # fmt: skip
_NO_RUN = {"--help", "--version", "--collect-only", "--dry-run", "--no-run", "--listTests"}
_MOST_LAUNCHERS = 4
_COUNT = r"[1-9]\d{0,8}"
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")
_FAILED = re.compile(
    rf"\b{_COUNT} (?:tests? )?(?:failed|failing|failures?|fail)\b"
    rf"|\b(?:Failures|Errors|Failed): {{1,8}}{_COUNT}"
    rf"|\b{_COUNT} errors? in \d|^(?:# |ℹ )fail {_COUNT}|^FAILED \(|^(?:--- )?FAIL\b",
    re.MULTILINE,
)
_PASSED = re.compile(
    rf"\b{_COUNT} (?:tests? )?(?:passed|passing|pass)\b|\b(?:Passed|Tests run): {{1,8}}{_COUNT}"
    rf"|\b{_COUNT} (?:examples?|tests?|runs?), (?:\d{{1,9}} assertions, )?0 failures|^(?:# |ℹ )pass {_COUNT}"
    rf"|^Ran {_COUNT} tests? in \S{{1,20}}\s{{1,4}}OK|^OK \({_COUNT} tests?"
    r"|^ok {1,4}\t\S{1,300}\t(?:[\d.]{1,12}s|\(cached\))(?![^\n]{0,80}no tests to run)(?!\S)",
    re.MULTILINE,
)


def kind_of(command: str) -> str | None:
    """The kind of check that a command runs, or None. One that mixes kinds has an ambiguous exit code: None."""
    kinds = {kind for each in shell.split(command) for kind in _kinds(_without_launchers(each.words))}
    return kinds.pop() if len(kinds) == 1 else None


def tests_passed(output: str) -> bool | None:
    """Whether the tests passed, or None if the output has no summary that counts at least one test."""
    output = _COLOUR.sub("", output)
    if _FAILED.search(output):
        return False
    return True if _PASSED.search(output) else None


def _without_launchers(words: Sequence[str]) -> Sequence[str]:
    """The command without the launchers in front of it, such as `npx` or `uv run`."""
    for _ in range(_MOST_LAUNCHERS):
        if not words:
            break
        name = words[0].rpartition("/")[2].removesuffix(".exe")
        words = ("python" if name.rstrip("0123456789.") == "python" else name, *words[1:])
        if not (size := next((n for n in (2, 1) if words[:n] in _LAUNCHERS), 0)):
            break
        words = _after_options(words[size:])
    return words


def _after_options(words: Sequence[str]) -> Sequence[str]:
    at = 0
    while at < len(words) and words[at].startswith(("-", "+")) and words[at] != "--build":
        at += 2 if words[at] in _TAKE_A_VALUE else 1
    return words[at:]


def _kinds(words: Sequence[str]) -> set[str]:
    if not words or not _NO_RUN.isdisjoint(words):
        return set()
    program, rest = words[0], _after_options(words[1:])
    if program in _SCRIPT_RUNNERS and rest and rest[0] == "run":
        rest = _after_options(rest[1:])
    task = rest[0] if rest else ""
    if program == "git":
        return {"landed"} if task in ("commit", "push") else set()
    if program in _BY_PROGRAM:
        return set() if task == "format" and "--check" not in words else {_BY_PROGRAM[program]}
    if program in _TAKE_TASKS:
        tasks = [word for before, word in pairwise(words) if before not in _TAKE_A_VALUE]
        named = {kind for word in tasks if (kind := _BY_TASK.get(word.rpartition(":")[2]))}
        return named or ({"build"} if program == "make" and not task else set())
    if (program, task) == ("cargo", "check"):
        return {"typecheck_lint"}
    kind = _BY_TASK.get(task.partition(":")[0]) if program in _TAKE_ONE_TASK else None
    kind = kind or (_BY_PROGRAM.get(task) if program in _SCRIPT_RUNNERS else None)
    return {kind} if kind else set()
