"""Removing characters that cannot be stored, or that a reader cannot see."""

import re

_SURROGATE = re.compile("[\ud800-\udfff]")
_INVISIBLE = re.compile(
    r"\x1b\[[0-9;?]{0,32}[A-Za-z]|"
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\U000e0000-\U000e007f]"
)


def valid_text(text: str) -> str:
    """The text without NULs, and with U+FFFD for each lone surrogate.

    JSON and arguments that are not UTF-8 can hold both, but SQLite and a command line cannot.
    """
    return _SURROGATE.sub("\ufffd", text.replace("\0", ""))


def visible_text(text: str) -> str:
    """The text without colour codes, control characters and marks that hide or reorder words.

    Tabs and line feeds stay.
    """
    return _INVISIBLE.sub("", text)
