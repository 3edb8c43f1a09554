"""One line of ours at the end of the owner's file. Taking it out again gives back the same bytes."""

from . import _text

_UTF16 = {b"\xff\xfe": "utf-16-le", b"\xfe\xff": "utf-16-be"}


def lines_in(content: bytes) -> list[str]:
    return [_text.without_line_end(line) for line in _text.lines(split_mark(content)[1])]


def with_line(content: bytes, line: str) -> bytes:
    mark, text, codec = split_mark(content)
    end = _text.line_end(text)
    text += f"{line}{end}" if not text or text.endswith("\n") else f"{end}{line}"
    return (mark + text).encode(*codec)


def without_line(content: bytes, line: str) -> bytes:
    mark, text, codec = split_mark(content)
    lines = _text.lines(text)
    rest = "".join(each for each in lines if _text.without_line_end(each) != line)
    return (mark + (_text.without_line_end(rest) if lines[-1:] == [line] else rest)).encode(*codec)


def split_mark(content: bytes) -> tuple[str, str, tuple[str, str]]:
    """The byte-order mark, the text, and how they are written."""
    wide = None if len(content) % 2 else _UTF16.get(content[:2])
    codec = (wide, "surrogatepass") if wide else ("utf-8", "surrogateescape")
    text = content.decode(*codec)
    return _text.BOM * text.startswith(_text.BOM), text.removeprefix(_text.BOM), codec
