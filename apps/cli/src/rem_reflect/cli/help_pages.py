"""Makes a command's help read as words, where Typer would show Python's types."""

import inspect
from typing import Any


def tidy(command: Any) -> None:
    """Names each option's value, and drops empty defaults, in the command and all those under it."""
    for parameter in command.params:
        if parameter.default in (None, ""):
            parameter.show_default = False
        if parameter.param_type_name == "argument":
            name = parameter.metavar or parameter.name.upper()
            # Typer puts an optional argument in brackets itself.
            parameter.metavar = name[1:-1] if name.startswith("[") and name.endswith("]") else name
            # Typer has no option that leaves out an argument's type.
            parameter.display_type = lambda ctx: ""
        elif not parameter.is_flag and parameter.metavar is None:
            parameter.metavar = _value_name(parameter)
    for inner in getattr(command, "commands", {}).values():
        # Without this, a list of commands cuts each summary at the end of its line.
        inner.short_help = inspect.cleandoc(inner.help or "").partition("\n\n")[0]
        tidy(inner)


def _value_name(option: Any) -> str:
    """The option's choices, or else its own name in capitals: `--project PROJECT`."""
    # Newer versions of Typer describe the type in an attribute of their own.
    kind = getattr(option, "type_descriptor", None) or option.type
    choices = [str(getattr(each, "value", each)) for each in getattr(kind, "choices", None) or ()]
    return "|".join(choices) or option.opts[0].rpartition("-")[2].upper()
