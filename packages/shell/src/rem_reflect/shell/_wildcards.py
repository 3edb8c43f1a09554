"""Matches a word against a pattern with stars, without backtracking."""


def matches_stars(pattern: str, word: str) -> bool:
    """Whether `word` matches a `pattern` with at least one `*`, which stands for any text."""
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
