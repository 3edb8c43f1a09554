"""The rem-reflect program."""

import sys


def main() -> None:
    arguments = sys.argv[1:]
    if arguments[:1] == ["recall"] and not {"install", "--help"}.intersection(arguments):
        # Agents run this as a hook, where Typer's exit 2 for bad usage would block the owner's prompt.
        from rem_reflect import hooks

        hooks.run(arguments)
    else:
        from .application import run

        run(arguments)
