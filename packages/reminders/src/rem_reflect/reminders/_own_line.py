"""One line of ours at the end of the owner's file. Removing it again gives back the same bytes."""

from . import _text


def lines_in(content: bytes) -> list[str]:
    """The file's lines, without their line ends."""
    return [_text.without_line_end(line) for line in _text.lines(_text.decoded_for_edit(content))]


def with_line(content: bytes, line: str) -> bytes:
    """The file with `line` added at the end. A file that had no final line end still has none."""
    text = _text.decoded_for_edit(content)
    end = _text.line_end(text)
    text += f"{line}{end}" if not text or text.endswith("\n") else f"{end}{line}"
    return _text.encoded_like(text, content)


def without_line(content: bytes, line: str) -> bytes:
    """The file without any line that equals `line`."""
    lines = _text.lines(_text.decoded_for_edit(content))
    rest = "".join(each for each in lines if _text.without_line_end(each) != line)
    if lines[-1:] == [line]:
        # It had no line end of its own, so `with_line` added the one before it.
        rest = _text.without_line_end(rest)
    return _text.encoded_like(rest, content)
