"""Cuts out the blocks that an agent puts among the owner's words, such as a file or a notice."""


def without_blocks(text: str, marks: dict[str, str]) -> str:
    """`text` without each block that runs from an opening mark to its closing mark.

    An opening mark that is never closed was typed, and stays.
    """
    for opening, closing in marks.items():
        kept, start = [], 0
        while (begin := text.find(opening, start)) >= 0 and (end := text.find(closing, begin)) >= 0:
            kept.append(text[start:begin])
            start = end + len(closing)
        text = "".join([*kept, text[start:]])
    return text.strip()
