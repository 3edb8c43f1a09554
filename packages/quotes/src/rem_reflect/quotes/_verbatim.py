"""Cutting text, and telling whether a quote survives in it word for word."""

CUT = "\n[…]\n"


def shorten(text: str, limit: int) -> str:
    """Keep both ends of `text` within `limit` characters, with `CUT` in place of the middle."""
    if len(text) <= limit:
        return text
    tail = (limit - len(CUT)) // 2
    return text[: limit - len(CUT) - tail] + CUT + text[len(text) - tail :]


def ends(text: str) -> str:
    """A huge text without its middle, so that redacting it takes bounded memory.

    This cut lies hundreds of times further in than any part that is kept, so it splits no secret that could show.
    """
    return shorten(text, 1 << 20)


def is_verbatim(quote: str, text: str) -> bool:
    """Whether `quote` says something and stands in `text` exactly, with no cut inside it."""
    return bool(quote.strip()) and CUT.strip() not in quote and quote in text
