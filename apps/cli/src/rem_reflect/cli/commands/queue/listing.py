from collections import Counter
from typing import Annotated, get_args

import typer
from msgspec.structs import asdict

from rem_reflect.proposals import Proposal, Status, offers
from rem_reflect.store import queue

from ... import options, terminal
from ...context import Context
from ...offers.importers import catch_up
from ...verdicts import listing, proposal_text
from ...verdicts.proposal_json import described

_STATES = (*get_args(Status), *get_args(offers.State))
States = Annotated[
    str, typer.Option("--status", help=f"States, with commas between, or `all`: {', '.join(_STATES)}.")
]
Session = Annotated[str, typer.Option(help="Only what this session offered.")]


def command(
    invoked: typer.Context,
    status: States = "pending,review",
    session: Session = "",
    project: listing.Project = None,
    as_json: options.Json = False,
) -> None:
    """List the proposals that wait for your verdict, best first.

    Example: `rem-reflect queue --status pending,tbd`
    """
    if invoked.invoked_subcommand:
        return
    context = Context()
    chosen = listing.holding_in(context.db, selected(context, status, session), project)
    new = listing.new_ids(context.db, chosen)
    listed = [described(context.db, proposal) for proposal in chosen]
    if as_json:
        terminal.print_json([asdict(each) | {"new": each.id in new} for each in listed])
        return
    proposal_text.print_list(listed, quotes=1, new=new)
    shown = {each.status for each in chosen}
    counts = Counter(
        each.status for each in listing.holding_in(context.db, queue.everything(context.db), project)
    )
    others = [f"{number} {name}" for name, number in sorted(counts.items()) if name not in shown]
    terminal.say(
        f"{terminal.count(len(listed), 'proposal')}.",
        f" New since the last run began: {len(new)}." if new else "",
        f" Not shown: {', '.join(others)}." if others else "",
    )
    terminal.say(
        "Next: rem-reflect review, or accept|reject|tbd|show ID" if listed else "Next: rem-reflect run"
    )


def selected(context: Context, status: str, session: str) -> list[Proposal]:
    wanted = {name.strip().lower() for name in status.split(",")}
    if unknown := wanted.difference(_STATES, ["all"]):
        raise typer.BadParameter(
            f"{min(unknown)!r} is not one of {', '.join(_STATES)}", param_hint="--status"
        )
    catch_up(context)
    return [
        each
        for each in queue.everything(context.db)
        if not wanted.isdisjoint(("all", each.status, offers.offer_of(each).state))
        and session in ("", offers.offer_of(each).session)
    ]
