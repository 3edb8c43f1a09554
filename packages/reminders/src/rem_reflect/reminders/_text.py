"""Converts bytes to text and back without loss. A byte that is not UTF-8 becomes a lone surrogate."""

import codecs
import json
import re

BOM = "\ufeff"
_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def decoded(content: bytes) -> str:
    """The text of a skill, which is UTF-8. A byte-order mark stays in the text."""
    return content.decode("utf-8", "surrogateescape")


def encoded(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def is_utf8(content: bytes) -> bool:
    """False for UTF-16 and UTF-32. Stray bytes, such as Latin-1 letters, do not count against a file."""
    return json.detect_encoding(content) in ("utf-8", "utf-8-sig")


def decoded_for_edit(content: bytes) -> str:
    """The text of a UTF-8 or UTF-16 file, without its byte-order mark. UTF-16 that is cut short raises."""
    return content.decode(json.detect_encoding(content), _lossless_errors(content))


def encoded_like(text: str, original: bytes) -> bytes:
    """`text` in the encoding of `original`, with a byte-order mark if that had one."""
    if original.startswith(codecs.BOM_UTF16_BE):
        # Python's "utf-16" codec reads both byte orders, but writes only the machine's own.
        return codecs.BOM_UTF16_BE + text.encode("utf-16-be", "surrogatepass")
    return text.encode(json.detect_encoding(original), _lossless_errors(original))


def _lossless_errors(content: bytes) -> str:
    """The error handler that carries a stray byte of UTF-8, or half a UTF-16 pair, through an edit."""
    return "surrogateescape" if is_utf8(content) else "surrogatepass"


def lines(text: str) -> list[str]:
    """The lines, with their line ends. Unlike in `splitlines`, a form feed or U+2028 ends no line."""
    return _LINE.findall(text)


def line_end(text: str) -> str:
    """The line end that most lines have."""
    return "\r\n" if text.count("\r\n") * 2 > text.count("\n") else "\n"


def without_line_end(text: str) -> str:
    return text[:-2] if text.endswith("\r\n") else text.removesuffix("\n")


def has_controls(text: str) -> bool:
    """Whether the text has characters that a diff on a terminal would hide or show wrongly."""
    return bool(_UNWRITABLE.search(text))
