"""Finds Markdown code fences."""

from . import _front_matter, _text


def fenced_lines(text: str, *, closed_only: bool = False) -> set[int]:
    """The numbers, from 0, of the lines in code fences, including the opening and closing lines.

    Only a line feed ends a line. A fence that is never closed runs to the end of the text, unless
    `closed_only` leaves it out.
    """
    if "```" not in text and "~~~" not in text:
        return set()
    from markdown_it import MarkdownIt  # Slow to import, and most commands never need it.

    first = _front_matter.length(text)
    body = _text.lines(text.removeprefix(_text.BOM))[first:]
    # The parser would count a lone CR as a line end.
    source = "".join(_text.without_line_end(line).replace("\r", " ") + "\n" for line in body)
    # Skills put fences straight after tags such as <example>, where an HTML block would swallow them.
    parser = MarkdownIt("commonmark").disable(["html_block", "inline"])
    numbers: set[int] = set()
    for token in parser.parse(source):
        if token.type == "fence" and token.map:
            start, end = token.map
            is_closed = end - start == token.content.count("\n") + 2
            if is_closed or not closed_only:
                numbers.update(range(first + start, first + end))
    return numbers
