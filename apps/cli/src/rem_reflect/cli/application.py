"""Starts a command. This is the one place where an error becomes a message and an exit code."""

import gc
import os
from collections.abc import Container, Iterable
from importlib import import_module
from pathlib import Path

import typer
import typer.main

from rem_reflect.host import folders
from rem_reflect.store.database import FILE_NAME, durably_changed

from . import help_pages, terminal
from .command_table import ALIASES, SUMMARIES, full_help, version_line
from .old_names import redirection
from .refusal import EXPECTED_ERRORS, explained


def build(loaded: Container[str] = SUMMARIES, listed: Iterable[str] = SUMMARIES) -> typer.Typer:
    """The Typer app with the `listed` commands.

    Only those in `loaded` are imported; the rest are names to complete or suggest.
    """
    app = typer.Typer(
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )
    app.callback()(_root)
    for name in listed:
        if name not in loaded:
            app.command(name, help=SUMMARIES[name])(lambda: None)
            continue
        module = import_module(f"{__package__}.commands.{name.replace('-', '_')}")
        if hasattr(module, "group"):
            app.add_typer(module.group, name=name)
        else:
            app.command(name)(module.command)
    return app


def complete() -> None:
    """Answers a shell that asks what may come next. Bash gives the line in one variable, others in another."""
    line = os.environ.get("COMP_WORDS") or os.environ.get("_TYPER_COMPLETE_ARGS", "")
    build(line.split()[1:2])([], prog_name="rem-reflect")


def run(arguments: list[str]) -> None:
    terminal.prepare()
    if arguments and (advice := redirection(arguments)):
        terminal.warn(f"rem-reflect: {advice}")
        raise SystemExit(2)
    first = [ALIASES.get(word, word) for word in arguments[:1]]
    try:
        if arguments:
            _start([*first, *arguments[1:]])
        else:
            _overview()
    except EXPECTED_ERRORS as error:
        terminal.fail(explained(error))
    finally:
        if durably_changed:
            from .upkeep.backup_schedule import after_command

            after_command()


def _start(arguments: list[str]) -> None:
    words = [each for each in arguments if not each.startswith("-")]
    # The other names are needed only to correct a mistyped one.
    listed = arguments[:1] if arguments[0] in SUMMARIES else SUMMARIES
    program = typer.main.get_command(build(words[:1], listed))
    help_pages.tidy(program)
    # Python then ends without taking each module apart. A database that was open now would never be closed.
    gc.freeze()
    _settle_interrupted_verdicts()
    program(arguments, prog_name="rem-reflect")


def _settle_interrupted_verdicts() -> None:
    if any(Path(folders.store(), folders.INTENTS).glob("*")):
        from .context import Context
        from .verdicts import intents

        intents.settle_if_idle(Context())


def _overview() -> None:
    from .context import Context
    from .learning.learn_offer import offer
    from .status.health import gather
    from .status.overview import print_overview

    _settle_interrupted_verdicts()
    context = Context()
    if (context.store / FILE_NAME).exists():
        print_overview(gather(context), offer(context))
    else:
        print_overview(None)


def _show_version(asked: bool) -> None:
    if asked:
        terminal.say(version_line())
        raise typer.Exit


def _show_all(asked: bool) -> None:
    if asked:
        terminal.say(full_help())
        raise typer.Exit


def _root(
    version: bool = typer.Option(False, "--version", callback=_show_version, help="Print the version."),
    help_all: bool = typer.Option(False, "--help-all", callback=_show_all, help="List every command."),
) -> None:
    """Turn your coding agents' transcripts into lessons, and deliver the ones that you accept.

    Example: `rem-reflect run`
    """
