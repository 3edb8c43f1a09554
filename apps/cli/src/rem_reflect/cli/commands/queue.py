from typing import Annotated, get_args

import typer

from rem_reflect.proposals import Status
from rem_reflect.store import queue

from .. import options, terminal
from ..context import Context
from ..views import proposal_text
from ..views.proposal_json import described

_STATUSES = get_args(Status)


def command(
    status: Annotated[
        str, typer.Option(help=f"States to list, with commas between, or `all`: {', '.join(_STATUSES)}.")
    ] = "pending,review",
    as_json: options.Json = False,
) -> None:
    """List the proposals that wait for your verdict, best first.

    Example: `rem-reflect queue --status pending,tbd`
    """
    wanted = _STATUSES if status == "all" else [name.strip().lower() for name in status.split(",")]
    if unknown := set(wanted).difference(_STATUSES):
        raise typer.BadParameter(
            f"{min(unknown)!r} is not one of {', '.join(_STATUSES)}", param_hint="--status"
        )
    db = Context().db
    listed = [described(db, proposal) for proposal in queue.having(db, wanted)]
    if as_json:
        terminal.print_json(listed)
        return
    proposal_text.print_list(listed, quotes=1)
    others = [f"{number} {name}" for name, number in queue.counts(db).items() if name not in wanted]
    terminal.say(
        f"{terminal.count(len(listed), 'proposal')}.", f" Not shown: {', '.join(others)}." * bool(others)
    )
    terminal.say("Next: rem-reflect accept|reject|tbd|show ID" if listed else "Next: rem-reflect run")
