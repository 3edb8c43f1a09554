from enum import StrEnum
from typing import Annotated

import typer

from .. import options, terminal
from ..context import Context
from ..steps.running import run
from ..views.run_text import print_run


class Trigger(StrEnum):
    manual = "manual"
    timer = "timer"


def command(
    since: options.Since = None,
    trigger: Annotated[Trigger, typer.Option(help="What started the run.")] = Trigger.manual,
    now: Annotated[
        float | None, typer.Option(parser=options.moment, metavar="TIMESTAMP", help="Run as if at this time.")
    ] = None,
    as_json: options.Json = False,
    or_demo: Annotated[bool, typer.Option("--or-demo", hidden=True)] = False,
) -> None:
    """Read new sessions and draft lessons from the last 30 days.

    Example: `rem-reflect run --since all`
    """
    result = run(Context(now=now), trigger.value, since)
    if as_json:
        terminal.print_json(result or {"status": "already-running"})
    elif result is None:
        terminal.say("Another run is in progress, so this one did nothing.")
    else:
        print_run(result)
        if or_demo and not result.sessions:
            from . import demo

            terminal.say()
            demo.command()
        elif not result.sessions:
            terminal.say("To see what it does: rem-reflect demo")
