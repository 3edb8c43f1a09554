"""Decides whether one run of a program is the command that a sentence names, and what it was run with.

Which options take a value is known only in part. So `generous` says which way a doubt goes: it is set where a
match lets the agent through, as for a step or a required option.
"""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import pairwise

from rem_reflect import shell

Words = tuple[str, ...]


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_TAKE_VALUES = _set(
    "--message --title --body --body-file --grep --filter --cwd --prefix --dir --directory --project --repo "
    "--workspace --package --config --git-dir --work-tree --namespace --context --profile --file --author"
)
_TAKE_VALUES_IN = {
    "git": _set("-C -c -m -am -F -S -G"),
    "gh": _set("-R -t -b -F -q --jq"),
    "make": _set("-C -f"),
    "pnpm": _set("-C -F"),
    "npm": _set("-C -w"),
    "cargo": _set("-p -Z"),
    "kubectl": _set("-n"),
    "pytest": _set("-k -m"),
    "grep": _set("-e"),
    "rg": _set("-e -g"),
}
_TAKE_NO_VALUE = _set(
    "-- --no-pager --force --force-with-lease --verbose --quiet --silent --debug --global --yes --all --hard "
    "--recursive --set-upstream --offline --frozen --bare --cached --staged -q -y"
)
_TAKE_NO_VALUE_IN = {
    "git": _set("-P -p -u -f -v -a -A -d -D"),
    "npm": _set("-g -s -D"),
    "pnpm": _set("-r -w -g -s -D"),
    "docker": _set("-D -d -it --rm"),
}
_LONG_OPTIONS_WITH_ONE_DASH = _set("find go java javac terraform ffmpeg xcodebuild openssl gcc clang dotnet")
_SCRIPT_RUNNERS = _set("npm pnpm yarn bun")
_INTERPRETERS = _set("sh bash zsh pwsh powershell")
_TAKE_TEXT = _set("-m -am --message --title --body --grep")
# Launchers that `shell` does not look behind, because a guard's match is narrower.
_LAUNCHERS = ("doppler run", "op run", "infisical run", "mise exec", "mise x", "aws-vault exec", "fnm exec")


def invocations(line: str, powershell: bool) -> list[shell.Invocation]:
    """The programs that the line runs."""
    calls = shell.parse(_as_posix(line) if powershell else line)
    for call in calls:
        if start := _after_launcher(call.words):
            from shlex import join

            for inner in shell.parse(join(call.words[start:]))[-1:]:
                call.launchers += (call.words[:start], *inner.launchers)
                call.words, call.variables = inner.words, call.variables | inner.variables
    return calls


def _after_launcher(words: Words) -> int:
    """Where the command starts that one of `_LAUNCHERS` runs, or 0."""
    if " ".join(words[:2]) not in _LAUNCHERS:
        return 0
    if "--" in words:
        return words.index("--") + 1
    if words[0] != "fnm":
        return 0
    return 4 if words[2:3] == ("--using",) else 3 if words[2:] and _is_option(words[2]) else 2


def _as_posix(line: str) -> str:
    """PowerShell's here-strings, escapes, block comments and continued lines, as a POSIX shell writes them."""

    def translated(found: re.Match[str]) -> str:
        if found["here"] is not None:
            return "'" + found["here"].replace("'", "'\\''") + "'"
        text = found[0]
        if text[0] == '"':
            return text.replace("\\", "\\\\").replace("`n", "\n").replace("``", "").replace("`", "\\")
        if text[0] == "`":
            return "\\" + text[1:].removeprefix("\r")
        return " " if text[0] == "<" else text.replace("\\", "\\\\") if text == "\\" else text

    tokens = (
        r"""(?s)@(['"])\r?\n(?P<here>.*?)(?:\n\1@|\Z)|<#.*?(?:#>|\Z)|#[^\n]*+|'[^']*+'?|"(?:[^"`]|`.)*+"?"""
        r"|`\r?.|\\"
    )
    return re.sub(tokens, translated, line)


@lru_cache(maxsize=256)
def _named(command: str) -> Words:
    """The words of a sentence's command. Quotes are rare there, and reading them costs a hook time."""
    if "'" not in command and '"' not in command:
        return tuple(command.split())
    calls = shell.parse(command)
    return tuple(word for call in calls[:1] for part in (*call.launchers, call.words) for word in part)


def _program_and_rest(command: str) -> tuple[Words, Words]:
    """The variables that lead a sentence's command, and the words from its program on."""
    words = _named(command) or (command,)
    at = next((at for at, word in enumerate(words) if "=" not in word), 0)
    return words[:at], words[at:]


@lru_cache(maxsize=256)
def program_of(command: str) -> str:
    """The program's name in lower case, which any line that runs the command holds."""
    return shell.base_name(_program_and_rest(command)[1][0]).lower().partition("*")[0]


def runs_program(command: str, call: shell.Invocation) -> bool:
    """Whether the call runs the command's program, with any arguments."""
    return not call.help_option and bool(_argument_lists(_program_and_rest(command)[1], call, False))


def runs(command: str, call: shell.Invocation, *, generous: bool = False) -> bool:
    """Whether the call is a run of `command`."""
    variables, named = _program_and_rest(command)
    candidates = _argument_lists(named, call, generous)
    if not candidates or (call.help_option and call.help_option not in named):
        return False
    if not generous and not all(has(each, call) for each in variables):
        return False
    program, wanted = shell.base_name(named[0]), named[1:]
    if program == "git" and not generous and _is_other_git_command(wanted, call.words):
        return False
    if generous and program in _SCRIPT_RUNNERS:
        wanted, candidates = _without_run(wanted), [_without_run(each) for each in candidates]
    return any(_has_arguments(program, wanted, arguments, generous) for arguments in candidates)


def _is_other_git_command(wanted: Words, words: Words) -> bool:
    """Whether the call starts with the wanted words and yet does something else."""
    pairs = set(pairwise(words))
    if wanted == ("stash",):
        return ("stash", "list") in pairs or ("stash", "show") in pairs
    if len(wanted) == 2 and wanted[0] in ("checkout", "switch") and not _is_option(wanted[1]):
        # It takes files from the branch, or starts a new branch there.
        starts_branch = words[-3:-2] in (("-b",), ("-B",), ("-c",), ("-C",))
        return starts_branch or (wanted[1], "--") in pairs
    return False


def _without_run(words: Words) -> Words:
    return tuple(word for word in words if word not in ("run", "run-script"))


def _argument_lists(named: Words, call: shell.Invocation, generous: bool) -> list[Words]:
    """What follows the named program, wherever it is the call's own program or one of its launchers."""
    parts = [*call.launchers, call.words]
    interpreters = _INTERPRETERS | {"python", "python3", "node"} if generous else _INTERPRETERS
    if shell.base_name(call.words[0]) in interpreters and call.words[1:] and call.words[1][:1] != "-":
        parts[-1:] = [call.words[:1], call.words[1:]]
    if generous and named[0] in ("npx", "bunx", "uvx") and named[1:2] == call.words[:1]:
        return [call.words]
    return [
        tuple(word for each in parts[at:] for word in each)[1:]
        for at, part in enumerate(parts)
        if _is_program(named[0], part[0], generous)
        # A rule against bare `python` or `pip` asks for the virtual environment's.
        and (generous or "venv" in named[0] or "venv" not in part[0] or len(named) > 1)
    ]


def _is_program(named: str, word: str, generous: bool) -> bool:
    wanted, found = shell.base_name(named), shell.base_name(word)
    on_windows = shell.program_name(word) != word or ("-" in wanted and not wanted.islower())
    if on_windows:
        wanted, found = wanted.lower(), found.lower()
    if generous and {wanted, found} == {"python", "python3"}:
        return True
    if not _is_word(wanted, found.partition("@")[0] or found) and wanted != found:
        return False
    if generous or "/" not in named:
        return True
    path = shell.program_name(word).replace("\\", "/")
    return "/" in path and f"/{path}".endswith("/" + shell.program_name(named).removeprefix("./").lstrip("/"))


def _is_word(wanted: str, word: str) -> bool:
    if wanted == word:
        return True
    if "*" in wanted and wanted.strip("*/."):  # `rm -rf *` means the star itself.
        return shell.matches_stars(wanted, word)
    return (
        len(wanted) > 1 and wanted.removeprefix("./").rstrip("/") == word.removeprefix("./").rstrip("/") != ""
    )


def _is_option(word: str) -> bool:
    return len(word) > 1 and word[0] == "-"


def _takes_value(program: str, option: str) -> bool:
    return option in _TAKE_VALUES or option in _TAKE_VALUES_IN.get(program, ())


def _may_take_value(program: str, option: str) -> bool:
    takes_none = option in _TAKE_NO_VALUE or option in _TAKE_NO_VALUE_IN.get(program, ())
    return _is_option(option) and not (takes_none or "=" in option or option.startswith("--no-"))


def _has_arguments(program: str, wanted: Words, arguments: Words, generous: bool) -> bool:
    """Whether the wanted options are anywhere, and the other wanted words come first and in order."""
    words = []
    for previous, word in pairwise(("", *wanted)):
        if _is_option(word):
            if not _has_option(program, word, arguments, generous):
                return False
        elif not (_may_take_value(program, previous) and _has_value(previous, word, arguments)):
            words.append(word)
    for previous, word in pairwise(("", *arguments)):
        if not words:
            break
        if _is_option(word) or _takes_value(program, previous) or (program == "cargo" and word[:1] == "+"):
            continue
        if _is_word(words[0], word):
            del words[0]
        elif not (_may_take_value(program, previous) or (generous and program in ("make", "just"))):
            return False
    return not words


def _has_value(option: str, value: str, arguments: Words) -> bool:
    return any(
        (previous == option and _is_word(value, word)) or word in (f"{option}={value}", option + value)
        for previous, word in pairwise(("", *arguments))
    )


def _has_option(program: str, option: str, arguments: Words, generous: bool) -> bool:
    given = [word for previous, word in pairwise(("", *arguments)) if not _takes_value(program, previous)]
    if any(
        _is_word(option, word) or (word.startswith(option + "=") and word[-6:] != "=false") for word in given
    ):
        return True
    # As in `xcodebuild -only-testing:Unit` and PowerShell's `-Confirm:$true`.
    if any(word.startswith(option + ":") and not word.endswith("false") for word in given):
        return True
    name, equals, value = option.partition("=")
    if equals:
        return _has_value(name, value, arguments)
    if "-" in program and not program.islower():  # PowerShell's cmdlets ignore case.
        return option.lower() in map(str.lower, given)
    if not option[1:].isalpha() or program in _LONG_OPTIONS_WITH_ONE_DASH:
        return False
    letters = "".join(_short_options(program, word, generous) for word in given)
    return set(option[1:]) <= set(letters)


def _short_options(program: str, word: str, generous: bool) -> str:
    """The letters of a word such as `-xf` or `-n4`, up to the first that takes a value."""
    letters = word[1:].rstrip("0123456789") if word[:1] == "-" else ""
    if not letters.isalpha() or len(letters) > 5:
        return letters[:1] if generous else ""
    for at, letter in enumerate(letters):
        if _takes_value(program, "-" + letter) or ((program, letter) == ("git", "u") and letters == "uno"):
            return letters[: at + 1]
    return letters


def has(option: str, call: shell.Invocation, *, generous: bool = False) -> bool:
    """Whether the call has one of the spellings of `with`: in its arguments, launchers or environment."""
    return any(_has_spelling(_named(each.strip()), call, generous) for each in option.split("|"))


def _has_spelling(wanted: Words, call: shell.Invocation, generous: bool) -> bool:
    if not wanted:
        return False
    program, variables = shell.base_name(call.words[0]), call.exported | call.variables
    typed = tuple(word for part in (*call.launchers, call.words) for word in part)
    if _is_option(wanted[0]):
        # Some programs take options from a variable, as in `GOFLAGS=-race`.
        inherited = [word for value in variables.values() if value[:1] == "-" for word in value.split()]
        arguments = (*typed, *inherited) if generous else call.words[1:]
        if generous and _has_unknown_arguments(call):
            return True
        return all(
            _has_option(program, word, arguments, generous)
            if _is_option(word)
            else _has_value(previous, word, arguments) or (word in arguments and not _is_option(previous))
            for previous, word in pairwise(("", *wanted))
        )
    if wanted[0] in ("source", ".", "export") and wanted[1:]:
        wanted = wanted[1:]
    settings = [f"{name}={value}" for name, value in variables.items()]
    sees_text = generous or wanted[0].startswith("*")
    earlier = [word for each in call.sourced for word in each.split()]
    own = [word for previous, word in pairwise(("", *typed)) if sees_text or previous not in _TAKE_TEXT]
    names = [shell.base_name(part[0]) for part in (*call.launchers, call.words)]
    words = (*settings, *variables, *earlier, *own, *names)
    return all(any(_is_setting(each, word, generous) for word in words) for each in wanted)


def _is_setting(wanted: str, word: str, generous: bool) -> bool:
    if _is_word(wanted, word) or (wanted.endswith("=") and word.startswith(wanted)):
        return True
    return (
        generous
        and "/" in wanted
        and (word.endswith("/" + wanted.removeprefix("./")) or word.startswith(wanted))
    )


def _has_unknown_arguments(call: shell.Invocation) -> bool:
    """Whether a variable that the line does not set, or a PowerShell splat, may hold options."""
    return any(
        (word[:1] == "$" or (word[:1] == "@" and word[1:].isalpha()))
        and "/" not in word
        and not _is_option(previous)
        for previous, word in pairwise(call.words)
    )
