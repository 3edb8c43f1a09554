"""What a command's words mean: its program, options and operands, and how to show it in advice."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import dropwhile
from typing import TypeAlias

from rem_reflect.shell import Command, split

Words: TypeAlias = tuple[str, ...]


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


_LOOKS = _names(
    "ls ll dir cat head tail less wc find fd tree grep egrep rg ag sed awk jq sort uniq cut tr nl tee "
    "xargs diff stat file du pwd cd echo printf which where type command whereis test [ [[ true false "
    "sleep export set "
    "source . printenv ps date Get-ChildItem Get-Content Get-Command Select-String Select-Object Test-Path"
)
_GIT_LOOKS = _names("status log diff show branch remote rev-parse ls-files grep blame config")
_WITHOUT_SUBCOMMANDS = _LOOKS | _names(
    "cp mv rm mkdir touch chmod ln tar curl wget ssh python python3 py node ruby pytest mypy tsc eslint jest "
    "bash sh readlink base64"
)
# Programs whose commands are a noun and a verb, and subcommands that are followed by another.
_NOUN_VERB = _names("gh glab aws az gcloud")
_GROUPS = _names("run exec compose pip tool mod stash worktree submodule buildx workspace -m")
_INSTALLS = _names("install add i ci sync get")
# Programs, and subcommands of others, that run the rest of their line.
_RUNNERS = _names("npx bunx pnpx uvx pnpm yarn bun corepack xcrun xvfb-run dotenv bash sh php")
_RUNNING_WORDS = _names("run exec x dlx tool develop -m --")
_PROBES = _names("which where command type show list find why info")

_NAME = re.compile(r"[a-z][A-Za-z0-9_:-]{0,30}")
_IDENTIFIER = re.compile(r"(?=[a-f-]{0,40}\d)[0-9a-f-]{7,40}|\d{2,}")
_ABSOLUTE = re.compile(r"[/~]|[A-Za-z]:[\\/]")
_FILE = re.compile(r"(?s).*[/\\].*|.+\.[a-z]{1,4}")


@lru_cache(maxsize=512)
def program(words: Words) -> Words:
    """The leading words that say what is run, as in `git push` or `npm run build`."""
    if words[1:2] == ("-m",) and words[0].startswith("py"):
        return words[:3]
    if words[0] in _WITHOUT_SUBCOMMANDS or len(words) == 1 or not _NAME.fullmatch(words[1]):
        return words[:1]
    deeper = words[0] in _NOUN_VERB or words[1] in _GROUPS
    return words[:3] if deeper and len(words) > 2 and _NAME.fullmatch(words[2]) else words[:2]


def main_program(command_line: str) -> str:
    """What a command line is run for: its last program that does more than look around."""
    found = [each for each in split(command_line) if not each.piped and each.words[0] not in ("cd", "echo")]
    acting = [each for each in found if not is_look(each)] or found
    return " ".join(program(acting[-1].words)) if acting else ""


def is_look(command: Command) -> bool:
    """Whether it only looks around, filters or moves about."""
    words = command.words
    if words[0] in _LOOKS or (words[0] == "git" and not _GIT_LOOKS.isdisjoint(words[1:2])):
        return True
    return words[-1] in ("--help", "-h", "--version", "help") or words[1:] in (("-v",), ("run",), ("list",))


def is_install(words: Words) -> bool:
    return words[0] != "git" and not _INSTALLS.isdisjoint(words[1:4])


def wrapper(longer: Words, words: Words) -> Words:
    """The runner that `longer` puts before the same program, as `uv run` or `npx`; or nothing."""
    if words[0] not in longer[1:]:
        return ()
    before = longer[: longer.index(words[0], 1)]
    if not _PROBES.isdisjoint(before):
        return ()
    only_runners = all(word in _RUNNERS or is_option(word) for word in before)
    return before if only_runners or not _RUNNING_WORDS.isdisjoint(before[1:]) else ()


def unwrapped(words: Words) -> Words:
    """The command that runners such as `corepack` or `bundle exec` are there to start."""
    if words[0] in ("corepack", "npx", "bunx", "uvx"):
        rest = words[1:]
    elif words[1:2] == ("exec",) and words[0] not in ("docker", "podman", "kubectl"):
        rest = words[2:]
    else:
        return (words[0].rpartition("/.bin/")[2], *words[1:])
    inner = tuple(dropwhile(lambda word: word.startswith("-"), rest))
    return unwrapped(inner) if inner else words


def is_option(word: str) -> bool:
    return word.startswith("-") and word.strip("-")[:1].isalpha() and " " not in name_of(word)


def name_of(word: str) -> str:
    """An option or assignment without its value."""
    return word.partition("=")[0]


def options(words: Words) -> list[str]:
    return [name_of(word) for word in words if is_option(word)]


def operands(words: Words) -> set[str]:
    """The arguments that are not options, with the ways of spelling one path made equal."""
    rest = words[len(program(words)) :]
    bare = (word.removeprefix("./").removesuffix("...").rstrip("/") for word in rest if word[:1] != "-")
    return {word for word in bare if word not in ("", ".")}


def is_absolute(path: str) -> bool:
    return _ABSOLUTE.match(path) is not None


def is_file(word: str) -> bool:
    return _FILE.fullmatch(word) is not None


def is_identifier(word: str) -> bool:
    return _IDENTIFIER.fullmatch(word) is not None


def general(words: Iterable[str]) -> str:
    """The words as advice can show them: without ids, prose or one machine's paths."""
    return " ".join(_general(word) for word in words)


def _general(word: str) -> str:
    name, equals, value = word.partition("=")
    if equals and value and re.fullmatch(r"[\w.-]{1,40}", name):
        return f"{name}={_general(value[:200].replace('=', ' '))}"
    if is_absolute(word):
        return "<path>"
    if is_identifier(word):
        return "<id>"
    if len(word) > 80 or re.search(r"[\s`]", word):
        return "<text>"
    return word or "''"


def listed(names: Iterable[str], last: str = "or") -> str:
    """Up to three names as code, for a sentence."""
    shown = [f"`{name}`" for name in dict.fromkeys(names)][:3]
    return f" {last} ".join(filter(None, (", ".join(shown[:-1]), *shown[-1:])))
