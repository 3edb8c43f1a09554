"""Splits a shell command line into its simple commands, and matches them against a known mistake."""

from rem_reflect.shell._folders import folder_after as folder_after
from rem_reflect.shell._match import Mistake as Mistake
from rem_reflect.shell._match import matches
from rem_reflect.shell._parse import Invocation as Invocation
from rem_reflect.shell._parse import parse as parse
from rem_reflect.shell._programs import base_name as base_name
from rem_reflect.shell._programs import program_name as program_name
from rem_reflect.shell._split import Command, split

__all__ = ["Command", "matches", "split"]
