"""Checks that a citation is verbatim."""

from ._verbatim import CUT, is_verbatim, shorten

__all__ = ["CUT", "is_verbatim", "shorten"]
