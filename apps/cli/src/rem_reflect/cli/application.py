"""The table of commands, and the one place where an error becomes a message and an exit code."""

import sqlite3
from importlib import import_module
from pathlib import Path

import typer

from rem_reflect.host import folders
from rem_reflect.host.settings import SettingsError
from rem_reflect.store.database import FILE_NAME, StoreError, durably_changed

from . import terminal
from .refusal import Refused, about_database

COMMANDS = {
    "Learn": ("run", "learn", "demo", "collect", "verify", "mine", "weekly"),
    "Decide": ("review", "queue", "show", "accept", "reject", "tbd", "undo", "add", "edit", "propose"),
    "Use": ("recall", "lesson", "lessons", "memory", "slot"),
    "Look": ("status", "audit", "stats", "receipts", "report", "sent"),
    "Set up": (
        "setup",
        "uninstall",
        "install-hooks",
        "config",
        "providers",
        "login",
        "logout",
        "export",
        "import",
        "purge",
        "restore",
    ),
}
_ALIASES = {"approve": "accept"}


def build(only: str = "") -> typer.Typer:
    """The Typer app. If `only` names a command, the app has just that one, and starts faster."""
    app = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode="markdown",
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_root)
    panels = {name: panel for panel, names in COMMANDS.items() for name in names}
    for name in [only] if only in panels else panels:
        module = import_module(f"{__package__}.commands.{name.replace('-', '_')}")
        if hasattr(module, "group"):
            app.add_typer(module.group, name=name, rich_help_panel=panels[name])
        else:
            app.command(name, rich_help_panel=panels[name])(module.command)
    return app


def run(arguments: list[str]) -> None:
    terminal.prepare()
    first = [_ALIASES.get(word, word) for word in arguments[:1]]
    try:
        _settle_interrupted_verdicts()
        if arguments:
            build(*first)([*first, *arguments[1:]], prog_name="rem-reflect")
        else:
            _overview()
    except (Refused, SettingsError, StoreError) as error:
        terminal.fail(str(error))
    except sqlite3.Error as error:
        terminal.fail(about_database(error, folders.store()))
    except OSError as error:
        terminal.fail(f"{error.filename or 'The system'}: {error.strerror or error}.")
    except UnicodeEncodeError as error:
        terminal.fail(f"{error.object[:80]!a} is not valid UTF-8. Nothing was stored.")
    except UnicodeDecodeError as error:
        start = error.object.decode(error.encoding, "replace")[:40]
        terminal.fail(
            f"The text that begins {start!r} is not valid {error.encoding}. Save its file as UTF-8."
        )
    finally:
        if durably_changed:
            from .upkeep.backup_schedule import after_command

            after_command()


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

    context = Context()
    if (context.store / FILE_NAME).exists():
        print_overview(gather(context), offer(context))
    else:
        print_overview(None)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        terminal.say(f"rem-reflect {version('rem-reflect')}")
        raise typer.Exit


def _root(
    version: bool = typer.Option(False, "--version", callback=_show_version, help="Print the version."),
) -> None:
    """Turn your coding agents' transcripts into lessons, and deliver the ones that you accept.

    Example: `rem-reflect run`
    """
