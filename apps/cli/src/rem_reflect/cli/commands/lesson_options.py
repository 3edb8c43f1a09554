"""The options that `add` and `edit` share, and how both end."""

from typing import Annotated

import typer

from ..cloud.follow_up import after_verdict
from ..context import Context
from ..setup.hook_offer import make_live
from ..verdicts.verdict_log import Outcome
from ..verdicts.verdict_text import print_verdict, say_if_undeliverable

When = Annotated[
    str | None,
    typer.Option("--when", help="When it applies, as in: opening a pull request.", show_default=False),
]
Check = Annotated[
    str | None,
    typer.Option(
        "--check", metavar="SENTENCE|none", help="The check that enforces it, or none.", show_default=False
    ),
]
Guard = Annotated[
    bool | None,
    typer.Option("--guard/--no-guard", help="Stop a call that breaks it every time.", show_default=False),
]
AllProjects = Annotated[bool, typer.Option("--all-projects", help="Deliver it in every project.")]


def finish(context: Context, outcome: Outcome, *, as_json: bool, dry_run: bool, yes: bool) -> None:
    print_verdict(context, outcome, as_json, dry_run)
    if dry_run:
        return
    if not as_json:
        say_if_undeliverable(context, outcome.proposal)
    make_live(context, [outcome.proposal], yes=yes, as_json=as_json)
    after_verdict(context, outcome.proposal.status if outcome.changed else None)
