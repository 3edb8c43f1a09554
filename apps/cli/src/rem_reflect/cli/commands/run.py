import time
from enum import StrEnum
from typing import Annotated

import typer

from rem_reflect.store import runs

from .. import options, terminal
from ..context import Context
from ..learning import learn_offer
from ..run.pipeline import run
from ..run.run_text import print_run


class Trigger(StrEnum):
    manual = "manual"
    timer = "timer"


def command(
    since: options.Since = None,
    trigger: Annotated[Trigger, typer.Option(help="What started the run.")] = Trigger.manual,
    now: Annotated[
        float | None, typer.Option(parser=options.moment, metavar="TIMESTAMP", help="Run as if at this time.")
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Send nothing; write what would be sent to files.")
    ] = False,
    as_json: options.Json = False,
    or_demo: Annotated[bool, typer.Option("--or-demo", hidden=True)] = False,
    if_due: Annotated[bool, typer.Option("--if-due", hidden=True)] = False,
) -> None:
    """Read new sessions and draft lessons from the last 30 days.

    Example: `rem-reflect run --since all`
    """
    context = Context(now=now)
    if if_due and _timer_succeeded_today(context):
        if as_json:
            terminal.print_json({"status": "not-due"})
        return
    if trigger is Trigger.timer:
        from ..setup.schedulers import network  # A run by hand need not import the installers.

        network.load(context)
    result = run(context, trigger.value, since, dry_run=dry_run)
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
        elif trigger is Trigger.manual and (offer := learn_offer.offer(context)):
            terminal.say()
            learn_offer.print_offer(offer)


def _timer_succeeded_today(context: Context) -> bool:
    last = runs.last(context.db, Trigger.timer.value)
    if last is None or last.status != "success":
        return False
    return time.localtime(last.started_at)[:3] == time.localtime(context.now)[:3]
