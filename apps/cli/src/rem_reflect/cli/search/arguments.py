"""Lets the words of a search start with a dash, as `--force-with-lease` does."""

_FLAGS = {"--json", "--all-projects", "--here", "--help", "-h"}
_WITH_VALUE = {"--project", "--agent", "--harness", "--kind", "--since", "--until", "--limit"}


def options_first(arguments: list[str]) -> list[str]:
    """The options of `search`, then `--` and everything else."""
    options, words = [], []
    rest = iter(arguments)
    for argument in rest:
        if argument == "--":
            words += list(rest)
        elif argument in _WITH_VALUE:
            if (value := next(rest, None)) is None:
                return [argument]
            options += [argument, value]
        elif argument in _FLAGS or argument.partition("=")[0] in _WITH_VALUE:
            options.append(argument)
        else:
            words.append(argument)
    return [*options, "--", *words]
