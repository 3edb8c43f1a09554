"""Lets the words of a search start with a dash, as `--force-with-lease` does."""

from ..free_text import joined, options_and_words

_FLAGS = {"--json", "--all-projects", "--here", "--help", "-h"}
_WITH_VALUE = {"--project", "--agent", "--harness", "--kind", "--since", "--until", "--limit"}


def options_first(arguments: list[str]) -> list[str]:
    """The options of `search`, then `--` and everything else."""
    return joined(*options_and_words(arguments, _FLAGS, _WITH_VALUE))
