"""Cutting text, and telling whether a quote survives in it word for word."""

CUT = "\n[…]\n"


def shorten(text: str, limit: int) -> str:
    """Keep both ends of `text` within `limit` characters, with `CUT` in place of the middle."""
    if len(text) <= limit:
        return text
    tail = (limit - len(CUT)) // 2
    return text[: limit - len(CUT) - tail] + CUT + text[len(text) - tail :]


def ends(text: str) -> str:
    """The text, without its middle if it is huge, so that redacting it takes bounded memory.

    The cut may split a secret. That is safe, because callers keep only a small part at each end.
    """
    return shorten(text, 1 << 20)


def is_verbatim(quote: str, text: str) -> bool:
    """Whether `quote` is not blank, appears in `text` exactly, and does not span a cut."""
    return bool(quote.strip()) and CUT.strip() not in quote and quote in text
