"""Renders a session as numbered lines, and checks that a citation is verbatim."""

from ._answers import fence, json_in, one_line
from ._characters import valid_text as valid_text
from ._characters import visible_text as visible_text
from ._clarity import clearest_first as clearest_first
from ._excerpts import excerpt, listing
from ._lines import Line, Record, find_quote, render
from ._verbatim import CUT, ends, is_verbatim, shorten

__all__ = [
    "CUT",
    "Line",
    "Record",
    "ends",
    "excerpt",
    "fence",
    "find_quote",
    "is_verbatim",
    "json_in",
    "listing",
    "one_line",
    "render",
    "shorten",
]
