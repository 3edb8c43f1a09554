"""The parts of the manual that come from the code."""

import inspect
from pathlib import Path

import typer.main

from rem_reflect.cli.application import build
from rem_reflect.host import setting_edits, settings

DOCS = Path(__file__).parents[2] / "docs"
_TABLE = "| Key | Default |"


def commands(command=None, words=()):
    """Yields (words, command) for the program and every command under it, such as ("memory", "list")."""
    command = command or typer.main.get_command(build())
    yield words, command
    for name, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, (*words, name))


def is_option(parameter):
    return parameter.opts[0].startswith("-")


def _section(words, command):
    summary, _, example = inspect.cleandoc(command.help).rpartition("\n\n")
    shown = [each for each in command.params if not each.hidden]
    arguments = [each.metavar or each.name.upper() for each in shown if not is_option(each)]
    lines = [f"{'#' * (len(words) + 1)} {' '.join([*words, *arguments])}", "", summary, "", example, ""]
    rows = [
        f"| `{', '.join([*each.opts, *each.secondary_opts])}{'' if each.is_flag else ' …'}` | {each.help or ''} |"
        for each in shown
        if is_option(each) and each.opts != ["--json"]
    ]
    if any(each.opts == ["--json"] for each in shown):
        rows.append("| `--json` | Print JSON. |")
    if rows:
        lines += ["| Option | |", "|---|---|", *rows, ""]
    return "\n".join(lines)


def pages():
    """Yields (path, text) for each generated page."""
    head = (
        "# Commands\n\n<!-- Written by `make generate`. -->\n\n"
        "Each is `rem-reflect …`. Exit 0 is done, 1 refused or failed, "
        "2 bad usage.\nAny unique prefix or suffix names an id. The hook program is in [delivery](delivery.md).\n"
    )
    yield DOCS / "commands.md", "\n".join([head, *(_section(*each) for each in list(commands())[1:])])
    before, _, rest = (DOCS / "settings.md").read_text("utf-8").partition(_TABLE)
    rows = [f"{_TABLE} Variable | Meaning |", "|---|---|---|---|"]
    for name, key in setting_edits.keys().items():
        default = settings.Settings()
        for part in name.split("."):
            default = getattr(default, part)
        variable = settings.VARIABLES.get(name)
        choices = f": {', '.join(key.choices)}" if key.shape == "LiteralType" and len(key.choices) > 1 else ""
        spelt = "unset" if default is None else f"`{setting_edits.spelt(default)}`"
        rows.append(
            f"| `{name}` | {spelt} | {f'`{variable}`' if variable else ''} | {key.meaning}{choices} |"
        )
    yield DOCS / "settings.md", before + "\n".join(rows) + "\n\n" + rest.partition("\n\n")[2]
