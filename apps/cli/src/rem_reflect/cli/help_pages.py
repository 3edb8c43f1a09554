"""Makes a command's help read as words, where Typer would show Python's types."""

import inspect
from copy import copy
from functools import partial
from typing import Any


def tidy(command: Any) -> None:
    """Names each option's value, and drops empty defaults, in the command and all those under it."""
    for parameter in command.params:
        if parameter.default in (None, ""):
            parameter.show_default = False
        # A number out of range is refused with the range, so help need not show `x>=1`.
        if hasattr(parameter.type, "_describe_range"):
            parameter.get_help_record = partial(_help_without_range, parameter)
            parameter.type.name = "whole number" if parameter.type.name == "int range" else "number"
        if parameter.param_type_name == "argument":
            parameter.metavar = (parameter.metavar or parameter.name.upper()).removesuffix("...")
            if parameter.metavar.startswith("[") and parameter.metavar.endswith("]"):
                parameter.metavar = parameter.metavar[1:-1].removesuffix("...")
            parameter.get_usage_pieces = partial(_usage_pieces, parameter)
        elif not parameter.is_flag and parameter.metavar is None:
            parameter.metavar = _value_name(parameter)
    for inner in getattr(command, "commands", {}).values():
        # Without this, a list of commands cuts each summary at the end of its line.
        inner.short_help = inspect.cleandoc(inner.help or "").partition("\n\n")[0]
        tidy(inner)


def _help_without_range(option: Any, ctx: Any) -> Any:
    plain = copy(option)
    plain.type = None
    return type(option).get_help_record(plain, ctx)


def _usage_pieces(argument: Any, ctx: Any) -> list[str]:
    """`ID` if it is required and `[ID]` if not, with dots if there may be several."""
    name = argument.metavar if argument.required else f"[{argument.metavar}]"
    return [name if argument.nargs == 1 else f"{name}..."]


def _value_name(option: Any) -> str:
    """The option's choices, or else its own name in capitals: `--project PROJECT`."""
    choices = [str(getattr(each, "value", each)) for each in getattr(option.type, "choices", ())]
    return "|".join(choices) or option.opts[0].rpartition("-")[2].upper()
