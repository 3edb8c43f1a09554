"""Splits a shell command line into its simple commands, and matches them against a known mistake."""

from rem_reflect.shell._match import matches
from rem_reflect.shell._split import Command, split

__all__ = ["Command", "matches", "split"]
