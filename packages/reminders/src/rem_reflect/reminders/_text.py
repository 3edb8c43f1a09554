"""Bytes as text and back, with nothing lost: a byte that is not UTF-8 travels as a lone surrogate."""

import re

BOM = "\ufeff"
_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def decoded(content: bytes) -> str:
    return content.decode("utf-8", "surrogateescape")


def encoded(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def lines(text: str) -> list[str]:
    """With their ends. Unlike `splitlines`, a form feed or U+2028 ends no line."""
    return _LINE.findall(text)


def line_end(text: str) -> str:
    """The one that most lines have."""
    return "\r\n" if text.count("\r\n") * 2 > text.count("\n") else "\n"


def without_line_end(text: str) -> str:
    return text[:-2] if text.endswith("\r\n") else text.removesuffix("\n")


def has_controls(text: str) -> bool:
    """Whether it holds what a diff on a terminal would not show truly."""
    return bool(_UNWRITABLE.search(text))
