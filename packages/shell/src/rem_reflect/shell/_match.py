"""Decides whether a command line holds a known bad command."""

from rem_reflect.shell._split import split


def matches(
    command_line: str,
    program: tuple[str, ...] | list[str],
    wrong: tuple[str, ...] | list[str] = (),
    missing: tuple[str, ...] | list[str] = (),
) -> bool:
    """Whether one simple command starts with `program`, has all of `wrong` and has none of `missing`.

    In `wrong` and `missing`, `*` matches anything, and `--flag` also matches `--flag=value`. Both see the
    command's prefix, so `sudo` or `CI=*` can be what is missing. `program` may be a wrapper such as
    `timeout`. An empty `program` matches nothing.
    """
    if not program or program[0] not in command_line:
        return False
    for command in split(command_line):
        words = command.prefix + command.words
        start = words.index(program[0]) if program[0] in command.prefix else len(command.prefix)
        if words[start : start + len(program)] != tuple(program):
            continue
        if all(_has_word(words, each) for each in wrong) and not any(
            _has_word(words, each) for each in missing
        ):
            return True
    return False


def _has_word(words: tuple[str, ...], pattern: str) -> bool:
    if "*" in pattern:
        return any(_matches_wildcard(word, pattern) for word in words)
    if pattern.startswith("-"):
        return any(pattern in (word, word.partition("=")[0]) for word in words)
    return pattern in words


def _matches_wildcard(word: str, pattern: str) -> bool:
    first, *middle, last = pattern.split("*")
    if not word.startswith(first):
        return False
    at = len(first)
    for part in middle:
        at = word.find(part, at)
        if at < 0:
            return False
        at += len(part)
    return word[at:].endswith(last)
