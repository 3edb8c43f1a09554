"""Reads host aliases from OpenSSH's client settings, by the rules of ssh_config(5)."""

from collections.abc import Callable, Iterable, Iterator
from fnmatch import fnmatchcase

_MAX_INCLUDE_DEPTH = 4


def ssh_host_name(alias: str, config: str, included: Callable[[str], Iterable[str]]) -> str:
    """The host that `alias` stands for, or else `alias`. `included` gives the texts that an Include names.

    A tunnel's address on this machine says nothing of the server behind it, so it is not used.
    """
    name = next(_host_names(alias, config, included, 0), alias).replace("%h", alias).lower()
    return alias if name in ("localhost", "::1") or name.startswith("127.") else name


def _host_names(
    alias: str, config: str, included: Callable[[str], Iterable[str]], depth: int
) -> Iterator[str]:
    applies = True
    for line in config.splitlines():
        keyword, *values = _words(line) or [""]
        keyword = keyword.lower()
        if keyword == "host":
            applies = _matches(alias, values)
        elif keyword == "match":
            applies = _meets(alias, [value.lower() for value in values])
        elif applies and keyword == "hostname":
            yield from values[:1]
        elif applies and keyword == "include" and depth < _MAX_INCLUDE_DEPTH:
            for text in (text for pattern in values for text in included(pattern)):
                yield from _host_names(alias, text, included, depth + 1)


def _words(line: str) -> list[str]:
    """The keyword and its values. An `=` may follow the keyword, and double quotes keep spaces."""
    words: list[str] = []
    for index, piece in enumerate(line.partition(" #")[0].replace("=", " ", 1).split('"')):
        words += [piece] if index % 2 else piece.split()
    return words


def _meets(alias: str, criteria: list[str]) -> bool:
    """Whether a Match line holds. One that depends on more than the host's name is taken not to."""
    match criteria:
        case ["host" | "originalhost", patterns]:
            return _matches(alias, patterns.split(","))
    return criteria == ["all"]


def _matches(alias: str, patterns: list[str]) -> bool:
    fitting = [each for each in patterns if fnmatchcase(alias, each.removeprefix("!").lower())]
    return bool(fitting) and not any(each.startswith("!") for each in fitting)
