"""The rem-reflect program."""

import gc
import os
import sys

# At Python's own 700, the collector spends a tenth of a short command looking through modules as they load.
_OBJECTS_BETWEEN_COLLECTIONS = 200_000


def main() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    arguments = sys.argv[1:]
    if arguments[:1] == ["recall"] and not {"install", "--help"}.intersection(arguments):
        # Agents run this as a hook, where Typer's exit 2 for bad usage would block the owner's prompt.
        from rem_reflect import hooks

        hooks.run(arguments)
    elif arguments[:1] in (["-h"], ["--help"], ["--help-all"], ["--version"]):
        from .command_table import everyday_help, full_help, version_line

        pages = {"--help-all": full_help, "--version": version_line}
        print(pages.get(arguments[0], everyday_help)())
    elif not arguments and os.environ.get("_REM_REFLECT_COMPLETE"):
        from .application import complete

        complete()
    elif arguments[:1] == ["search"]:
        from .search import shortcut
        from .search.arguments import options_first

        gc.freeze()  # As in `application`, before any database is open.
        if not shortcut.answered(ordered := options_first(arguments[1:])):
            from .application import run

            gc.collect()  # Closes the database that the shortcut opened.
            run(["search", *ordered])
    else:
        from .application import run

        run(arguments)
