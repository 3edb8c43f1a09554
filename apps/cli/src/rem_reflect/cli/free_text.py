"""Tells a command's options from its unquoted text. It loads nothing, so that a search stays quick."""

from collections.abc import Collection


def options_and_words(
    arguments: list[str], flags: Collection[str], with_value: Collection[str], names: int = 0
) -> tuple[list[str], list[str]]:
    """The options that stand before or after the text, and everything else.

    An option in the middle of the text is a part of it, as in `use npm install --global only`. So is a `--`.
    The first `names` words, such as an id, are not yet the text.
    """
    options: list[str] = []
    words: list[str] = []
    after_text: list[str] = []
    rest = iter(arguments)
    for argument in rest:
        in_text = len(words) > names
        found = after_text if in_text else options
        if argument == "--":
            return options, [*words, *after_text, *(["--"] if in_text else []), *rest]
        if argument in with_value:
            if (value := next(rest, None)) is None:
                return [argument], []
            found += [argument, value]
        elif argument in flags or argument.partition("=")[0] in with_value:
            found.append(argument)
        else:
            words += [*after_text, argument]
            after_text = []
    return options + after_text, words


def joined(options: list[str], words: list[str]) -> list[str]:
    """Arguments in which no parser can take a word for an option."""
    return [*options, "--", *words] if words else options
